// The table's sentences, shared by what is shown and what a screen reader says.

import { words } from "../cards.js";

/** @import { DealState, RequestState, TableState } from "../messages.js" */

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} name
 */
export const isolate = (name) => `\u2068${name}\u2069`;

/**
 * @param {TableState} state
 * @param {number | null} seat
 */
export const nameOf = (state, seat) => state.seats[seat ?? -1]?.name ?? "";

/**
 * The subject of a sentence.
 * @param {TableState} state
 * @param {number | null} seat
 */
export const who = (state, seat) => (seat === state.you ? "You" : isolate(nameOf(state, seat)));

/**
 * @param {TableState} state
 * @param {number | null} seat
 */
export const whose = (state, seat) => (seat === state.you ? "your" : `${who(state, seat)}’s`);

/** @param {string[]} things */
export const inWords = (things) => new Intl.ListFormat("en-GB").format(things);

/**
 * @param {TableState} state
 * @param {number[]} seats
 */
export const listOf = (state, seats) => inWords(seats.map((seat) => isolate(nameOf(state, seat))));

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) =>
  `${number(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** @param {number | string} value */
export const number = (value) => String(value).replace("-", "−");

/**
 * @param {number} points
 * @param {number} digits
 */
export function signed(points, digits = 0) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number(points.toLocaleString("en", { ...options, signDisplay: "exceptZero" }));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A move as an order: "Bid 6", "Play the ace of spades".
 * @param {DealState["phase"]} phase
 * @param {string} move
 */
export function moveOrder(phase, move) {
  if (phase === "auction") return move === "pass" ? "Pass" : `Bid ${move}`;
  if (phase === "trumps") return `Name ${words(move)}`;
  return `${phase === "call" ? "Call" : "Play"} the ${words(move)}`;
}

/**
 * @param {TableState} state
 * @param {{seat: number, move: string, phase: DealState["phase"]}} made
 */
export function moveReport(state, { seat, move, phase }) {
  const subject = who(state, seat);
  if (phase === "auction") return move === "pass" ? `${subject} passed` : `${subject} bid ${move}`;
  if (phase === "trumps") return `${subject} named ${words(move)} as trumps`;
  return `${subject} ${phase === "call" ? "called" : "played"} the ${words(move)}`;
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export const trickReport = (state, deal) =>
  `${who(state, deal.past_tricks.at(-1)?.winner ?? null)} took the trick`;

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export function partnerReport(state, deal) {
  const secret = deal.partner_public ? "" : "secret ";
  const verb = deal.partner === state.you ? "are" : "is";
  return `${who(state, deal.partner)} ${verb} ${whose(state, deal.bidder)} ${secret}partner`;
}

/**
 * What the table is waiting for.
 * @param {TableState} state
 * @param {DealState} deal
 */
export function turnReport(state, deal) {
  if (deal.collecting) return trickReport(state, deal);
  const leads = !deal.trick?.cards.length;
  if (deal.legal.length) {
    const opens = !deal.auction.length;
    return {
      auction: opens ? "Your turn: open the auction" : "Your turn: bid higher or pass",
      trumps: `Your turn: name trumps for your bid of ${deal.bid}`,
      call: "Your turn: call a card to find a partner",
      play: leads ? "Your turn to lead" : "Your turn to play",
      over: "",
    }[deal.phase];
  }
  if (deal.turn === state.you) return "A bot is playing for you";
  const subject = who(state, deal.turn);
  return {
    auction: `${subject} to bid`,
    trumps: `${subject} is naming trumps`,
    call: `${subject} is calling a card`,
    play: `${subject} to ${leads ? "lead" : "play"}`,
    over: "The deal is over",
  }[deal.phase];
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export const bidReport = (state, deal) =>
  `${who(state, deal.bidder)} ${deal.result?.made ? "made" : "missed"} the bid of ${deal.bid}`;

/** @param {TableState} state */
export const winnerReport = (state) =>
  `${who(state, state.winner)} ${state.winner === state.you ? "win" : "wins"} the match`;

/**
 * @param {TableState} state
 * @param {RequestState} request
 */
export function requestReport(state, request) {
  if (request.yours) {
    const waiting = request.waiting_for;
    return `Waiting for ${waiting.length ? listOf(state, waiting) : "the players"} to agree`;
  }
  const wish =
    request.kind === "undo" ? "to undo their last move" : `for ${whose(state, request.seat)} seat`;
  return `${isolate(request.name)} asks ${wish}`;
}
