// The cards on the felt, each in front of its player.

import { card, cardBack } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { flyAway, flyIn, seatElement } from "../motion.js";
import { isolate, nameOf } from "../phrases.js";
import { tag } from "./parts.js";
import { placeOf } from "./seats.js";

/** @import { TableState, TrickState } from "../../messages.js" */
/** @import { View } from "../controller.js" */

/**
 * Says which card led the trick and which took it.
 * @param {TrickState} trick
 * @param {number} seat
 */
export const trickMarks = (trick, seat) => [
  seat === trick.leader && tag("Led", "led"),
  seat === trick.winner && tag("Wins", "gold wins"),
];

/**
 * @param {TableState} state
 * @param {TrickState} trick
 */
function playedCards(state, trick) {
  return trick.cards.map(({ seat, move }) =>
    el(
      "div",
      {
        class: `played${seat === trick.winner ? " winner" : ""}${move === state.deal?.called ? " called" : ""}`,
        role: "group",
        "aria-label": isolate(nameOf(state, seat)),
        "data-key": move,
        "data-seat": seat,
        "data-place": placeOf(state, seat),
      },
      card(move),
      trickMarks(trick, seat),
    ),
  );
}

/** @param {number} count */
function leftovers(count) {
  const backs = el("div", { class: "cards overlapped" }, Array.from({ length: count }, cardBack));
  return el("div", { class: "leftovers", "data-key": "leftovers" }, backs, `${count} left over`);
}

/** @type {View} */
export function drawTrick(_table, state, changes) {
  const { deal, terms } = state;
  const area = find("#trick");
  if (changes.trickCollected) {
    for (const played of [...area.children]) {
      flyAway(state, played, deal?.past_tricks.at(-1)?.winner ?? null);
    }
  }
  const beforePlay = deal && !deal.trick && !deal.result && terms.leftover_count > 0;
  morph(
    area,
    deal?.trick && playedCards(state, deal.trick),
    beforePlay && leftovers(terms.leftover_count),
  );
  if (changes.move?.phase === "play") {
    const keyed = `[data-key="${changes.move.move}"]`;
    const origin = document.querySelector(`#hand ${keyed}`) ?? seatElement(changes.move.seat);
    flyIn(state, area.querySelector(keyed), origin);
  }
}
