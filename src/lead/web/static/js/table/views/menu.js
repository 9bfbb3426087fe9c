// The host's switches, in the menu and in the lobby.

import { find } from "../../dom.js";

/** @import { TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/** @param {string} name */
const inputs = (name) =>
  /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name));

/** @param {Table} table */
export function bindMenu(table) {
  for (const input of inputs("speed")) {
    const speed = /** @type {TableState["speed"]} */ (input.value);
    input.addEventListener("change", () => table.send({ type: "set_speed", speed }));
  }
  for (const input of inputs("hints")) {
    input.addEventListener("change", () =>
      table.send({ type: "allow_hints", allowed: input.checked }),
    );
  }
}

/** @type {View} */
export function drawMenu(table, state) {
  for (const input of inputs("speed")) {
    if (!table.waitingFor("set_speed")) input.checked = input.value === state.speed;
    input.disabled = !state.can.set_speed;
  }
  for (const input of inputs("hints")) {
    if (!table.waitingFor("allow_hints")) input.checked = state.hints_allowed;
    input.disabled = !state.can.allow_hints;
  }
  find("#host-only").hidden = state.can.set_speed;
  find("#menu [download]").hidden = !table.sheet.length;
}
