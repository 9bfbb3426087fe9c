// The table's sentences, shared by what is shown and what a screen reader says.

import { asObject, words } from "../cards.js";
import { shortName } from "../names.js";
import { _, listed, ngettext, pgettext } from "../words.js";

/** @import { ClaimedTricks, DealState, RequestState, TableState } from "../messages.js" */

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} name
 */
export const isolate = (name) => `\u2068${name}\u2069`;

/**
 * A seat's name as it goes into a sentence, or null for the reader's own.
 * @param {TableState} state
 * @param {number | null} seat
 */
export const who = (state, seat) =>
  seat === state.you ? null : isolate(shortName(state.seats[seat ?? -1]?.name ?? ""));

/**
 * @param {number} points
 * @param {Intl.NumberFormatOptions} options
 */
export const score = (points, options = {}) =>
  points.toLocaleString(document.documentElement.lang, options).replace("-", "−");

/** @param {number} points */
export const signed = (points) => score(points, { signDisplay: "exceptZero" });

/**
 * A move as an order: "Bid 6", "Play the ace of spades".
 * @param {DealState["phase"]} phase
 * @param {string} move
 */
export function moveOrder(phase, move) {
  if (move === "pass") return pgettext("order", "Pass");
  if (phase === "auction") return pgettext("order", "Bid {bid}", { bid: move });
  if (phase === "trumps") return pgettext("order", "Name {suit}", { suit: words(move) });
  const card = asObject(move);
  if (phase === "call") return pgettext("order", "Call {card}", { card });
  return pgettext("order", "Play {card}", { card });
}

/**
 * @param {string | null} name null for the reader
 * @param {{move: string, phase: DealState["phase"]}} made
 */
export function moveReport(name, { move, phase }) {
  if (move === "pass") return name ? _("{name} passed", { name }) : _("You passed");
  if (phase === "auction") {
    return name ? _("{name} bid {bid}", { name, bid: move }) : _("You bid {bid}", { bid: move });
  }
  if (phase === "trumps") {
    const suit = words(move);
    if (name) return _("{name} named {suit} as trumps", { name, suit });
    return _("You named {suit} as trumps", { suit });
  }
  const card = asObject(move);
  if (phase === "call") {
    return name ? _("{name} called {card}", { name, card }) : _("You called {card}", { card });
  }
  return name ? _("{name} played {card}", { name, card }) : _("You played {card}", { card });
}

/**
 * @param {string | null} name null for the reader
 * @param {boolean} made
 * @param {number} bid
 */
export function bidReport(name, made, bid) {
  if (!name) {
    return made
      ? _("You made the bid of {bid}", { bid })
      : _("You failed the bid of {bid}", { bid });
  }
  if (made) return _("{name} made the bid of {bid}", { name, bid });
  return _("{name} failed the bid of {bid}", { name, bid });
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export const resultReport = (state, { bidder, result, bid }) =>
  bidReport(who(state, bidder), Boolean(result?.made), bid ?? 0);

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export function trickReport(state, deal) {
  const name = who(state, deal.past_tricks.at(-1)?.winner ?? null);
  return name ? _("{name} took the trick", { name }) : _("You took the trick");
}

/**
 * @param {TableState} state
 * @param {ClaimedTricks} claimed
 */
export function claimReport(state, { seat, cards }) {
  const [name, count] = [who(state, seat), cards.length];
  if (!name)
    return ngettext(
      "You claimed the last {count} trick",
      "You claimed the last {count} tricks",
      count,
    );
  return ngettext(
    "{name} claimed the last {count} trick",
    "{name} claimed the last {count} tricks",
    count,
    { name },
  );
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
export function partnerReport(state, deal) {
  const [name, bidder] = [who(state, deal.partner), who(state, deal.bidder)];
  if (!bidder) return _("{name} is your partner!", { name: name ?? "" });
  if (name) return _("{name} is {bidder}’s partner!", { name, bidder });
  if (deal.partner_public) return _("You are {bidder}’s partner!", { bidder });
  return _("You are {bidder}’s secret partner", { bidder });
}

/**
 * What the table is waiting for.
 * @param {TableState} state
 * @param {DealState} deal
 */
export function turnReport(state, deal) {
  if (deal.collecting && deal.claimed) return claimReport(state, deal.claimed);
  if (deal.collecting) return trickReport(state, deal);
  if (deal.phase === "over") return _("The deal is over");
  const leads = !deal.trick?.cards.length;
  if (deal.legal.length) {
    if (deal.hand.length === 1) return _("Your last card plays itself");
    const opens = !deal.auction.length;
    return {
      auction: opens ? _("Your turn: open the auction") : _("Your turn: bid higher or pass"),
      trumps: _("Your turn: name trumps for your bid of {bid}", { bid: deal.bid ?? 0 }),
      call: state.terms.partner_counts
        ? _("Your turn: call a card to find a partner")
        : _("Your turn: call any card. No score depends on it."),
      play: leads ? _("Your turn to lead") : _("Your turn to play"),
    }[deal.phase];
  }
  const name = who(state, deal.turn);
  if (!name) return _("A bot is playing for you");
  return {
    auction: _("{name} to bid", { name }),
    trumps: _("{name} is naming trumps", { name }),
    call: _("{name} is calling a card", { name }),
    play: leads ? _("{name} to lead", { name }) : _("{name} to play", { name }),
  }[deal.phase];
}

/** @param {TableState} state */
export function winnerReport(state) {
  const name = who(state, state.winner);
  return name ? _("{name} wins the match", { name }) : _("You win the match");
}

/**
 * The question for whoever may answer it, and for the rest who is awaited.
 * @param {TableState} state
 * @param {RequestState} request
 */
export function requestReport(state, request) {
  if (!request.can_answer && request.waiting_for.length) {
    const names = listed(request.waiting_for.map((seat) => who(state, seat) ?? ""));
    if (request.yours && request.kind === "return") {
      return _("To get your cards back, you need the agreement of {names}", { names });
    }
    const isAway = request.waiting_for.every((seat) => !state.seats[seat]?.present);
    if (isAway) return _("Waiting for {names} to come back and agree", { names });
    return _("Waiting for {names} to agree", { names });
  }
  const [name, owner] = [isolate(shortName(request.name)), who(state, request.seat)];
  if (request.kind === "undo") return _("{name} asks to undo their last move", { name });
  if (request.kind === "return") {
    if (!owner) return _("Another device has the host’s invitation for you. Is it yours?");
    return _("{name} asks to return by invitation", { name });
  }
  if (owner) return _("{name} asks for {owner}’s seat", { name, owner });
  return _("{name} asks for your seat", { name });
}
