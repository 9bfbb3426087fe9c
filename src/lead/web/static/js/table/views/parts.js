// Small pieces that several views show.

import { el, icon } from "../../dom.js";
import { nameTag } from "../../names.js";
import { _, listed, pgettext } from "../../words.js";

/** @import { SeatState, SheetRow, TableState } from "../../messages.js" */
/** @import { Order, Table } from "../controller.js" */

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} classes
 */
export const button = (label, onclick, classes = "small") =>
  el("button", { type: "button", class: `button ${classes}`, "data-key": label, onclick }, label);

/**
 * A button that sends a command, and shows that it has until the answer comes.
 * @param {Table} table
 * @param {Order} order
 * @param {string} label
 * @param {string} [classes]
 */
export function orderButton(table, order, label, classes) {
  const sender = button(label, () => table.send(order), classes);
  sender.dataset.order = order.type;
  sender.classList.toggle("unconfirmed", table.isWaitingFor(order));
  return sender;
}

/**
 * @param {SeatState} player
 * @param {number} seat
 */
export function avatar(player, seat) {
  const [initial] = new Intl.Segmenter().segment(player.name);
  return el(
    "span",
    { class: `avatar ${player.kind}`, "--seat": seat, "aria-hidden": true },
    player.bot ? icon("bot") : initial?.segment.toUpperCase(),
  );
}

/**
 * @param {TableState} state
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  const names = seats.map(({ name }) => name);
  return nameTag(names[seat] ?? "", names);
}

/**
 * @param {string} text
 * @param {string} classes
 */
export const tag = (text, classes = "") => el("span", { class: `tag ${classes}` }, text);

/**
 * The seats and their players, best score first.
 * @param {TableState} state
 */
export const ranking = (state) =>
  [...state.seats.entries()].sort(([, a], [, b]) => b.score - a.score);

/**
 * @param {TableState} state
 * @param {SeatState} player
 */
export const progress = (state, player) =>
  el("span", { class: "progress", "--done": player.score / state.terms.rules.target });

/**
 * Marks a result that had help.
 * @param {SeatState} player
 */
export function assistedTag({ assisted }) {
  const kinds = {
    undo: pgettext("with", "undo"),
    hints: pgettext("with", "hints"),
    "play-out": pgettext("with", "play-out"),
  };
  const help = listed(assisted.map((kind) => kinds[kind]));
  return assisted.length > 0 && tag(_("with {help}", { help }), "assisted");
}

/**
 * Whether a bot made some of a person's moves in a finished deal.
 * @param {TableState} state
 * @param {SheetRow} row
 * @param {number} seat
 */
export const hadStandIn = (state, row, seat) =>
  state.seats[seat]?.kind === "person" && row.bot_seats.includes(seat);

/**
 * To the review of a deal, or of the match. Whoever has company keeps their table open meanwhile.
 * @param {Table} table
 * @param {TableState} state
 * @param {number} [deal]
 */
export const reviewLink = (table, state, deal) => ({
  href: `${table.path}/review${deal ? `/${deal}` : ""}`,
  target: state.solo || state.stage === "finished" ? "_self" : "_blank",
});
