// Who sits where, and what can be done about it: in the lobby, and later in a dialog.

import { closeDialogs, openDialog } from "../../dialogs.js";
import { el, find, morph } from "../../dom.js";
import { plural } from "../phrases.js";
import { assistedTag, avatar, nameTag, orderButton } from "./parts.js";

/** @import { SeatState, TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

const nameField = find("#naming input", HTMLInputElement);
/** What the name being asked for is wanted for. @type {(name: string) => void} */
let onName = () => {};

/**
 * A button that asks for a name first.
 * @param {string} label
 * @param {string | null} suggestion
 * @param {(name: string) => void} then
 */
function namingButton(label, suggestion, then) {
  const onclick = () => {
    onName = then;
    if (suggestion) nameField.value = suggestion;
    find("#naming .primary").textContent = label;
    openDialog("naming");
    nameField.select();
  };
  return el("button", { type: "button", class: "button small", "data-key": label, onclick }, label);
}

/**
 * @param {TableState} state
 * @param {SeatState} player
 * @param {number} seat
 */
function standing(state, player, seat) {
  if (player.kind === "empty") return "A bot plays here if nobody comes";
  if (player.kind === "bot") return `${player.bot} bot`;
  const notes = [
    seat === state.you && "you",
    seat === state.host && "host",
    player.bot ? "a bot stands in" : !player.present && "away",
  ];
  return notes.filter(Boolean).join(", ");
}

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {SeatState} player
 * @param {number} seat
 */
function seatButtons(table, state, player, seat) {
  const yours = seat === state.you;
  /** @param {string} name */
  const claim = (name) => table.send({ type: "claim", seat, name });
  return [
    yours &&
      state.can.rename &&
      namingButton("Rename", player.name, (name) => table.send({ type: "rename", name })),
    player.can_vacate &&
      orderButton(table, { type: "vacate", seat }, yours ? "Stand up" : "Remove"),
    player.can_hand_to_bot && orderButton(table, { type: "hand_to_bot", seat }, "Let a bot play"),
    yours && state.can.take_back && orderButton(table, { type: "take_back" }, "Take back"),
    player.can_claim &&
      (player.kind === "bot"
        ? namingButton("Take this seat", null, claim)
        : namingButton("This is my seat", player.name, claim)),
  ];
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
export function playerRows(table, state) {
  return state.seats.map((player, seat) =>
    el(
      "li",
      { "data-seat": seat },
      avatar(player, seat),
      el(
        "p",
        {},
        nameTag(player.kind === "empty" ? "Open seat" : player.name),
        el("small", {}, standing(state, player, seat), " ", assistedTag(player)),
      ),
      el("div", { class: "row" }, seatButtons(table, state, player, seat)),
    ),
  );
}

export function bindPlayers() {
  find("#naming form").addEventListener("submit", (event) => {
    event.preventDefault();
    closeDialogs();
    onName(nameField.value);
  });
}

/** @type {View} */
export function drawPlayers(table, state) {
  morph(find("#players-list"), state.deal && playerRows(table, state));
  find("#watchers").textContent = state.watchers
    ? `${plural(state.watchers, "watcher")}, who can see no hands`
    : "";
  find("#watching button").hidden = !state.seats.some((player) => player.can_claim);
}
