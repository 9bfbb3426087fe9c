// The server sends whole states. What happened between two of them is worked out here, once,
// for the animations, the sounds and the screen reader.

/** @import { DealState, TableState } from "../messages.js" */
/** @typedef {ReturnType<typeof changesBetween>} Changes */

/**
 * Whether the deal is over and its last trick has had its moment.
 * @param {DealState | null | undefined} deal
 */
export const showsResult = (deal) => Boolean(deal?.result && !deal.collecting);

/** @param {DealState | null | undefined} deal */
export const isYourTurn = (deal) => Boolean(deal?.legal.length);

/**
 * Whether the player is on turn with more than their last card, which plays itself.
 * @param {DealState | null | undefined} deal
 */
export const waitsForYou = (deal) => isYourTurn(deal) && deal?.hand.length !== 1;

/**
 * @param {TableState | null} before null when the page has just opened
 * @param {TableState} after
 */
export function changesBetween(before, after) {
  const now = after.deal;
  const was = before?.deal?.number === now?.number ? before?.deal : null;
  const goesOn = was && now;
  // A claim makes all the remaining moves at once, and they are not news one by one.
  const moved = Boolean(goesOn && now.move_count > was.move_count && !now.claimed);
  const called = Boolean(goesOn && now.called && !was.called);
  // Where no score depends on the partner, learning who it is is no event.
  const knowsPartner = goesOn && now.partner !== null && after.terms.partner_counts;
  return {
    dealt: Boolean(now && !was && (before || now.move_count < after.terms.rules.players)),
    /** The move just made, with the phase it was made in. */
    move: goesOn && moved && now.last_move ? { ...now.last_move, phase: was.phase } : null,
    undone: Boolean(goesOn && now.move_count < was.move_count),
    called,
    madePartner: Boolean(knowsPartner && called && !now.partner_public),
    unmasked: Boolean(knowsPartner && now.partner_public && !was.partner_public),
    claimed: Boolean(goesOn && now.claimed && !was.claimed),
    trickTaken: Boolean(goesOn && moved && now.past_tricks.length > was.past_tricks.length),
    trickCollected:
      Boolean(goesOn && was.collecting && now.move_count >= was.move_count) && !now?.collecting,
    result: showsResult(now) && !showsResult(was),
    yourTurn: waitsForYou(now) && (!isYourTurn(was) || was?.move_count !== now?.move_count),
    requests: after.requests.filter(({ id }) => !before?.requests.some((old) => old.id === id)),
  };
}
