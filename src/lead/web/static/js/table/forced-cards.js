// Plays the player's last card and, if they wish, any card that is their only legal one.

import { find } from "../dom.js";
import { changeSettings, settings } from "../settings.js";

/** @import { DealState, TableState } from "../messages.js" */
/** @import { Table, View } from "./controller.js" */

const BRISK_MS = { slow: 900, normal: 500, fast: 250 };
const TIMES_KEPT = 24;
const FEWEST_TIMES = 4;
/** Stand in for the player's own times until there are enough of those. */
const USUAL_TIMES_MS = [1200, 1800, 2600, 4000];
/** Anything longer was an interruption. */
const LONGEST_THOUGHT_MS = 15_000;

/** @type {{position: string, since: number, isChoice: boolean, isUndone: boolean, isTried?: boolean} | null} */
let turn = null;
let timer = 0;

/**
 * Among people, a card that always fell after the same time would be known for a forced one. So
 * it takes about as long as one of the player's recent choices did.
 * @param {TableState} state
 * @param {DealState} deal
 */
function delay({ solo, speed }, deal) {
  if (solo || deal.hand.length === 1) return BRISK_MS[speed];
  const own = settings.thinkingTimes;
  const times = own.length < FEWEST_TIMES ? [...own, ...USUAL_TIMES_MS] : own;
  return (times[Math.floor(Math.random() * times.length)] ?? 0) * (0.85 + 0.3 * Math.random());
}

/** @param {number} time */
function noteThinking(time) {
  if (time > LONGEST_THOUGHT_MS) return;
  const times = [...settings.thinkingTimes, Math.round(time)];
  changeSettings({ thinkingTimes: times.slice(-TIMES_KEPT) });
}

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {DealState} deal
 */
function playsItself(table, state, deal) {
  // A card would overtake an undo.
  const isUndoing = table.waitingFor("undo") || state.requests.some(({ kind }) => kind === "undo");
  if (isUndoing || turn?.isTried || table.selected || state.can.take_back) return false;
  if (deal.hand.length === 1) return true;
  const waitsForMore = turn?.isUndone || state.can.claim_tricks || state.guide;
  return settings.playForced && deal.legal.length === 1 && !waitsForMore;
}

/** @type {View} */
export function playForcedCards(table, state, changes) {
  const { deal } = state;
  const [card] = deal?.phase === "play" ? deal.legal : [];
  const position = `${deal?.number} ${deal?.move_count}`;
  if (turn && !turn.isTried && table.unconfirmedMove) {
    turn.isTried = true;
    if (turn.isChoice) noteThinking(performance.now() - turn.since);
  }
  if (!card || turn?.position !== position) {
    stop();
    // Only a card that follows can be forced, and a lead takes more thought.
    const isChoice = Boolean(!state.solo && deal?.trick?.cards.length && deal.legal.length > 1);
    turn = card ? { position, since: performance.now(), isChoice, isUndone: changes.undone } : null;
  }
  if (!deal || !card || !playsItself(table, state, deal)) stop();
  else timer ||= setTimeout(() => table.play(card), delay(state, deal));
}

/** @param {Table} table */
export function bindForcedCards(table) {
  // The switch applies to the turn that has begun too.
  find("#menu").addEventListener("change", () => table.redraw());
}

function stop() {
  clearTimeout(timer);
  timer = 0;
}
