// Small pieces that several views show.

import { el, icon } from "../../dom.js";
import { inWords } from "../phrases.js";

/** @import { SeatState, TableState } from "../../messages.js" */
/** @import { Order, Table } from "../controller.js" */

/**
 * A button that sends a command.
 * @param {Table} table
 * @param {Order} order
 * @param {string} label
 * @param {string} classes
 */
export function orderButton(table, order, label, classes = "small") {
  const attributes = { type: "button", class: `button ${classes}`, "data-key": label };
  return el("button", { ...attributes, onclick: () => table.send(order) }, label);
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

/** @param {string} name */
export const nameTag = (name) => el("bdi", { class: "name", title: name }, name);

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
export const assistedTag = (player) =>
  player.assisted.length > 0 && tag(`with ${inWords(player.assisted)}`, "assisted");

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
