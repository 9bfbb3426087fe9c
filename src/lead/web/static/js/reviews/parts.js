// What the reviews of a deal and of a match both show.

import { chip } from "../cards.js";
import { el, find } from "../dom.js";
import { _, fill, pgettext } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Mistake } from "../messages.js" */

/**
 * A player's initial, in the colour of their line on the chart.
 * @param {number} seat
 */
export function token(seat) {
  const initial = find("[data-initials]").dataset.initials?.split(" ")[seat];
  return el("span", { class: `token seat-${seat}`, "aria-hidden": true }, initial);
}

export function standInTag() {
  return el("span", { class: "tag", title: _("A bot made moves for this player") }, _("Bot"));
}

/**
 * Any move, small enough for a line of text.
 * @param {string} move
 */
export function moveChip(move) {
  if (/[SHCD]$/.test(move)) return chip(move);
  const bid = pgettext("order", "Bid {bid}", { bid: move });
  return el("span", { class: "chip spoken" }, move === "pass" ? pgettext("order", "Pass") : bid);
}

/** @param {Mistake} mistake */
export const costBadge = (mistake) => el("b", { class: "cost" }, mistake.cost);

/**
 * A line of a list of marked decisions. `opener` has the attributes of what leads to it.
 * @param {Mistake} mistake
 * @param {Child[]} occasion
 * @param {string} tag
 * @param {Parameters<typeof el>[1]} opener
 */
export function mistakeLine(mistake, occasion, tag, opener) {
  const { move, better, reason, sentence } = mistake;
  const swap = fill(_("{move} better: {better}"), {
    move: moveChip(move),
    better: moveChip(better),
  });
  return el(
    tag,
    { title: sentence, ...opener },
    el("span", { class: "occasion" }, occasion),
    el("span", { class: "swap", "aria-hidden": true }, swap, costBadge(mistake)),
    reason && el("small", { "aria-hidden": true }, reason),
    el("span", { class: "visually-hidden" }, ` ${sentence}`),
  );
}
