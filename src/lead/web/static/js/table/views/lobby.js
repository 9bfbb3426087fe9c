// Before the first deal: sit down, see who has come, and start.

import { el, find, morph } from "../../dom.js";
import { _, ngettext } from "../../words.js";
import { orderButton } from "./parts.js";
import { playerRows } from "./players.js";

/** @import { TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/** @param {Table} table */
export function bindLobby(table) {
  find("#sit").addEventListener("submit", (event) => {
    event.preventDefault();
    table.send({ type: "sit", name: find("#sit input", HTMLInputElement).value });
  });
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
function nextStep(table, state) {
  const open = state.seats.filter((player) => player.kind === "empty").length;
  if (state.can.start) {
    const label = open
      ? ngettext("Start with {count} bot", "Start with {count} bots", open)
      : _("Start");
    const start = orderButton(table, { type: "start" }, label, "primary large");
    start.dataset.key = "start";
    return start;
  }
  if (state.can.sit) return null;
  const text = state.you === null ? state.why_not.sit : state.why_not.start;
  return el("p", { class: "muted" }, text);
}

/** @type {View} */
export function drawLobby(table, state) {
  find("#sit").hidden = !state.can.sit;
  find("#sit button").classList.toggle("unconfirmed", Boolean(table.waitingFor("sit")));
  morph(find("#lobby-seats"), !state.deal && playerRows(table, state));
  morph(find("#lobby-next"), !state.deal && nextStep(table, state));
}
