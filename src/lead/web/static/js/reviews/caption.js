// The move that is shown, in words, with the judge's verdict.

import { words } from "../cards.js";
import { el, find, morph } from "../dom.js";
import { isolate, signed } from "../table/phrases.js";
import { costBadge } from "./parts.js";

/** @import { Step } from "../messages.js" */
/** @import { Walk } from "./walk.js" */

/**
 * @param {Walk} walk
 * @param {Step} step
 */
export function report(walk, { seat, move, phase }) {
  const name = isolate(walk.name(seat));
  if (phase === "auction") return move === "pass" ? `${name} passed` : `${name} bid ${move}`;
  if (phase === "trumps") return `${name} named ${words(move)} as trumps`;
  return `${name} ${phase === "call" ? "called" : "played"} the ${words(move)}`;
}

/** @param {Walk} walk */
function headline(walk) {
  const { replay, step } = walk;
  if (step) return report(walk, step);
  if (!walk.isOver) return `${isolate(walk.name(replay.dealer))} dealt`;
  const outcome = replay.result.made ? "made" : "missed";
  return `${isolate(walk.name(replay.bidder))} ${outcome} the bid of ${replay.bid}`;
}

/** @param {Walk} walk */
function comment(walk) {
  const { replay, step, mark } = walk;
  if (mark) return mark.sentence;
  if (walk.isOver) {
    const seat = replay.you ?? replay.bidder;
    const account = replay.result.explanations[seat]?.replace(/: [^:]*$/, "");
    return `${isolate(walk.name(seat))} scored ${signed(replay.result.points[seat] ?? 0)}. ${account}.`;
  }
  if (!step) return "Step through the deal, or go to a marked decision by the flag.";
  const verdict = walk.hasVerdict ? "Nothing was clearly better." : "Not judged yet.";
  const taker =
    step.taker === null ? "" : ` ${isolate(walk.name(step.taker))} took trick ${step.trick}.`;
  return (step.forced ? "There was no other choice." : verdict) + taker;
}

/** @param {Walk} walk */
export function drawCaption(walk) {
  const { mark, step } = walk;
  const caption = find("#caption");
  caption.classList.toggle("marked", Boolean(mark));
  morph(
    caption,
    el("p", { class: "headline" }, el("b", {}, headline(walk)), mark && costBadge(mark)),
    el("p", { class: "comment" }, comment(walk)),
  );
  const stage = step?.trick ? `Trick ${step.trick}: ` : "";
  find("#position").ariaValueText = stage + headline(walk);
}
