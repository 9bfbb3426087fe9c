// The cards on the felt, each in front of its player.

import { card, cardBack } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { _, ngettext } from "../../words.js";
import { flyAway, flyIn, seatElement } from "../motion.js";
import { isolate } from "../phrases.js";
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
  seat === trick.leader && tag(_("Led"), "led"),
  seat === trick.winner && tag(_("Wins"), "gold wins"),
];

/**
 * @param {TableState} state
 * @param {TrickState} trick
 * @param {string | undefined} sent the player's unconfirmed card
 */
function playedCards(state, trick, sent) {
  const called = state.terms.partner_counts && state.deal?.called;
  const unconfirmed = sent && state.you !== null ? [{ seat: state.you, move: sent }] : [];
  return [...trick.cards, ...unconfirmed].map(({ seat, move }) =>
    el(
      "div",
      {
        class: [
          "played",
          seat === trick.winner && "winner",
          move === called && "called",
          move === sent && "unconfirmed",
        ]
          .filter(Boolean)
          .join(" "),
        role: "group",
        "aria-label": isolate(state.seats[seat]?.name ?? ""),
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
  const label = ngettext("{count} left over", "{count} left over", count);
  return el("div", { class: "leftovers", "data-key": "leftovers" }, backs, label);
}

/** @param {string[]} cards */
const claimedHand = (cards) =>
  el(
    "div",
    { class: "claimed", "data-key": "claimed", "--count": cards.length },
    cards.map((each) => card(each)),
  );

/** @type {View} */
export function drawTrick({ unconfirmedMove }, state, changes) {
  const { deal, terms } = state;
  const area = find("#trick");
  if (changes.trickCollected) {
    for (const taken of [...area.children]) {
      flyAway(state, taken, deal?.past_tricks.at(-1)?.winner ?? null);
    }
  }
  const beforePlay = deal && !deal.trick && !deal.result && terms.leftover_count > 0;
  const sent = deal?.phase === "play" &&
    unconfirmedMove && { seat: state.you, move: unconfirmedMove };
  const played = changes.move?.phase === "play" ? changes.move : sent;
  const keyed = played && `[data-key="${played.move}"]`;
  // The player's own card flew when it was sent.
  const isNew = keyed && !area.querySelector(keyed);
  morph(
    area,
    deal?.trick &&
      (deal.claimed
        ? claimedHand(deal.claimed.cards)
        : playedCards(state, deal.trick, unconfirmedMove)),
    beforePlay && leftovers(terms.leftover_count),
  );
  if (played && isNew) {
    const origin = document.querySelector(`#hand ${keyed}`) ?? seatElement(played.seat);
    flyIn(state, area.querySelector(keyed), origin);
  }
}
