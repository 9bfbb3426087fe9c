// Before the first deal: sit down, see who has come, and start.

import { el, find, morph } from "../../dom.js";
import { plural, who } from "../phrases.js";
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
    const label = open ? `Start with ${plural(open, "bot")}` : "Start";
    const start = orderButton(table, { type: "start" }, label, "primary large");
    start.dataset.key = "start";
    return start;
  }
  if (state.can.sit) return null;
  const text =
    state.you === null
      ? "Every seat is taken, but you can watch."
      : `Waiting for ${who(state, state.host)} to start.`;
  return el("p", { class: "muted" }, text);
}

/** @type {View} */
export function drawLobby(table, state) {
  find("#sit").hidden = !state.can.sit;
  morph(find("#lobby-seats"), !state.deal && playerRows(table, state));
  morph(find("#lobby-next"), !state.deal && nextStep(table, state));
}
