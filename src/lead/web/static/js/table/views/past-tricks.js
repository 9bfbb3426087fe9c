// The last trick, to look at again; once the deal is over, all of them.
// Beside a wide table it is always in sight, and the auction stands there until there is one.

import { card } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { _, pgettext } from "../../words.js";
import { moveOrder } from "../phrases.js";
import { seatName } from "./parts.js";
import { trickMarks } from "./trick.js";

/** @import { TableState, TrickState } from "../../messages.js" */
/** @import { View } from "../controller.js" */

/**
 * @param {TableState} state
 * @param {TrickState} trick
 */
function trickRow(state, trick) {
  const cards = trick.cards.map(({ seat, move }) =>
    el("li", {}, el("div", {}, card(move), trickMarks(trick, seat)), seatName(state, seat)),
  );
  return el("ol", { class: "past-trick", "--players": state.terms.rules.players }, cards);
}

/** @param {TableState} state */
function auction(state) {
  const calls = state.deal?.auction.map(({ seat, move }) =>
    el(
      "li",
      {},
      seatName(state, seat),
      " ",
      el("b", {}, move === "pass" ? moveOrder("auction", move) : move),
    ),
  );
  return el("ol", { class: "row" }, calls);
}

/** @type {View} */
export function drawPastTricks(_table, state) {
  const tricks = state.deal?.past_tricks ?? [];
  const over = Boolean(state.deal?.result);
  const last = tricks.at(-1);
  const listed = tricks.map((trick, index) => ({ trick, number: index + 1 })).slice(over ? 0 : -1);
  find("#past-tricks-title").textContent = over ? _("The tricks") : _("Last trick");
  morph(
    find("#past-tricks-list"),
    listed
      .reverse()
      .flatMap(({ trick, number }) => [
        el("h3", {}, _("Trick {number}", { number })),
        trickRow(state, trick),
      ]),
  );
  find("#recent-title").textContent = last ? _("Last trick") : pgettext("phase", "Auction");
  morph(find("#recent"), last ? trickRow(state, last) : auction(state));
}
