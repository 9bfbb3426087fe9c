// The dialog that asks for a name. It stays open until the server has taken the name.

import { closeDialogs, openDialog } from "../../dialogs.js";
import { find } from "../../dom.js";
import { _ } from "../../words.js";

/** @import { TableState } from "../../messages.js" */
/** @import { Order, Table, View } from "../controller.js" */

const field = find("#naming input", HTMLInputElement);
const submit = find("#naming .primary");
/** @type {{order: (name: string) => Order, next: () => void} | null} */
let purpose = null;

/** @param {TableState} state */
export const lacksName = ({ can, seats, you }) => can.rename && !seats[you ?? -1]?.named;

/**
 * @param {string} label
 * @param {string | false} suggestion
 * @param {(name: string) => Order} order
 * @param {() => void} next once the order has been carried out
 */
export function askName(label, suggestion, order, next = () => {}) {
  purpose = { order, next };
  if (suggestion) field.value = suggestion;
  submit.textContent = label;
  openDialog("naming");
  field.select();
}

/**
 * @param {Table} table
 * @param {() => void} [next]
 */
export function askOwnName({ state }, next) {
  const own = state?.seats[state.you ?? -1];
  askName(_("Save"), own?.named ? own.name : false, (name) => ({ type: "rename", name }), next);
}

/** @param {Table} table */
export function bindNaming(table) {
  find("#naming form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (purpose) table.send(purpose.order(field.value));
  });
  table.listen((message, answered) => {
    if (message.type !== "confirmed" || !purpose || answered?.type !== purpose.order("").type)
      return;
    if (!find("#naming", HTMLDialogElement).open) return;
    closeDialogs();
    purpose.next();
  });
  find("[data-opens=invite]").addEventListener("click", (click) => {
    if (!table.state || !lacksName(table.state)) return;
    click.stopPropagation();
    askOwnName(table, () => openDialog("invite"));
  });
}

/** @type {View} */
export function drawNaming(table) {
  const isSent = table.waitingFor("rename") ?? table.waitingFor("claim");
  submit.classList.toggle("unconfirmed", Boolean(isSent));
}
