// Says each move aloud, through a live region.

import { words } from "../cards.js";
import { el, find } from "../dom.js";
import * as phrases from "./phrases.js";

/** @import { DealState, TableState } from "../messages.js" */
/** @import { View } from "./controller.js" */

const KEPT_LINES = 40;
const log = find("#spoken");

/** @param {(string | false | null | undefined)[]} sentences */
export function say(...sentences) {
  const said = sentences.filter(Boolean).map((sentence) => String(sentence).replace(/\.?$/, "."));
  if (!said.length) return;
  log.append(el("p", {}, said.join(" ")));
  if (log.childElementCount > KEPT_LINES) log.firstElementChild?.remove();
}

/** @type {string | null} */
let objection = null;

/** @type {View} */
export function announce(table, state, changes) {
  if (table.objection !== objection) say(table.objection);
  objection = table.objection;
  const deal = state.deal;
  if (!deal) return;
  const secretPartner = changes.called && deal.partner !== null && !deal.partner_public;
  say(
    changes.dealt && `Deal ${deal.number}. ${phrases.who(state, deal.dealer)} dealt`,
    changes.move && phrases.moveReport(state, changes.move),
    (changes.unmasked || secretPartner) && phrases.partnerReport(state, deal),
    changes.trickTaken && phrases.trickReport(state, deal),
    changes.result && phrases.bidReport(state, deal),
    ...(changes.result ? (deal.result?.explanations ?? []) : []),
    changes.result && state.winner !== null && phrases.winnerReport(state),
    ...changes.requests.map((request) => phrases.requestReport(state, request)),
    changes.yourTurn && phrases.turnReport(state, deal),
  );
}

/**
 * Says all that a glance at the table would show.
 * @param {TableState} state
 * @param {DealState} deal
 */
export function describeTable(state, deal) {
  const { who, plural } = phrases;
  say(
    deal.bid !== null && `${who(state, deal.bidder)} bid ${deal.bid}`,
    deal.trumps && `Trumps are ${words(deal.trumps)}`,
    deal.called && `The called card is the ${words(deal.called)}`,
    deal.partner !== null && phrases.partnerReport(state, deal),
    ...(deal.trick?.cards ?? []).map((made) =>
      phrases.moveReport(state, { ...made, phase: "play" }),
    ),
    phrases.turnReport(state, deal),
    ...state.seats.map(
      ({ score }, seat) =>
        `${who(state, seat)}: ${plural(deal.tricks[seat] ?? 0, "trick")}, ${plural(score, "point")}`,
    ),
  );
}
