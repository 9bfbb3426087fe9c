// Says each move aloud, through a live region.

import { words } from "../cards.js";
import { el, find } from "../dom.js";
import { _, listed, ngettext } from "../words.js";
import * as phrases from "./phrases.js";

/** @import { DealState, TableState } from "../messages.js" */
/** @import { View } from "./controller.js" */

const KEPT_LINES = 40;
const log = find("#spoken");

/** @param {(string | false | null | undefined)[]} sentences */
export function say(...sentences) {
  const said = sentences.filter(Boolean).map((sentence) => el("p", {}, sentence));
  if (!said.length) return;
  // A line each, so that the voice pauses between them.
  log.append(el("div", {}, said));
  if (log.childElementCount > KEPT_LINES) log.firstElementChild?.remove();
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
const accounts = (state, { result }) =>
  state.seats.map(({ name }, seat) => {
    const [account, points] = [result?.explanations[seat] ?? "", result?.points[seat] ?? 0];
    return _("{name}: {account}. Points: {points}", { name, account, points });
  });

/** @param {TableState} state */
const claimOffer = ({ can }) =>
  can.claim_tricks && _("You are sure of all the remaining tricks, and can claim them");

/** @type {string | null} */
let objection = null;

/** @type {View} */
export function announce(table, state, changes) {
  if (table.objection !== objection) say(table.objection);
  objection = table.objection;
  const deal = state.deal;
  if (!deal) return;
  const { move } = changes;
  const facts = { number: deal.number, name: phrases.who(state, deal.dealer) ?? "" };
  say(
    changes.dealt &&
      (facts.name ? _("Deal {number}. {name} dealt", facts) : _("Deal {number}. You dealt", facts)),
    move && phrases.moveReport(phrases.who(state, move.seat), move),
    changes.claimed && deal.claimed && phrases.claimReport(state, deal.claimed),
    changes.claimed && deal.claimed && listed(deal.claimed.cards.map(words)),
    (changes.unmasked || changes.madePartner) && phrases.partnerReport(state, deal),
    changes.trickTaken && phrases.trickReport(state, deal),
    changes.result && phrases.resultReport(state, deal),
    ...(changes.result ? accounts(state, deal) : []),
    changes.result && state.winner !== null && phrases.winnerReport(state),
    ...changes.requests.map((request) => phrases.requestReport(state, request)),
    changes.yourTurn && phrases.turnReport(state, deal),
    changes.yourTurn && claimOffer(state),
  );
}

/**
 * Says all that a glance at the table would show.
 * @param {TableState} state
 * @param {DealState} deal
 */
export function describeTable(state, deal) {
  const { who, moveReport } = phrases;
  const bid = { move: String(deal.bid), phase: /** @type {const} */ ("auction") };
  say(
    deal.bid !== null && moveReport(who(state, deal.bidder), bid),
    deal.trumps && _("Trumps are {suit}", { suit: words(deal.trumps) }),
    deal.called && _("Called card: {card}", { card: words(deal.called) }),
    deal.partner !== null && state.terms.partner_counts && phrases.partnerReport(state, deal),
    ...(deal.trick?.cards ?? []).map(({ seat, move }) =>
      moveReport(who(state, seat), { move, phase: "play" }),
    ),
    phrases.turnReport(state, deal),
    claimOffer(state),
    ...state.seats.map(({ name, score }, seat) => {
      const tricks = deal.tricks[seat] ?? 0;
      return ngettext(
        "{name}: {count} trick, score {score}",
        "{name}: {count} tricks, score {score}",
        tricks,
        { name, score },
      );
    }),
  );
}
