// The move that is shown, in words, with the judge's verdict.

import { el, find, morph } from "../dom.js";
import { bidReport, moveReport, signed } from "../table/phrases.js";
import { _ } from "../words.js";
import { costBadge } from "./parts.js";

/** @import { ReplayStep } from "../messages.js" */
/** @import { Walk } from "./walk.js" */

/**
 * @param {Walk} walk
 * @param {ReplayStep} step
 */
export const report = (walk, step) => moveReport(walk.who(step.seat), step);

/** @param {Walk} walk */
function headline(walk) {
  const { replay, step } = walk;
  if (step) return report(walk, step);
  const { bidder, bid, result } = replay;
  if (walk.isOver) return bidReport(walk.who(bidder), result.made, bid);
  const name = walk.who(replay.dealer);
  return name ? _("{name} dealt", { name }) : _("You dealt");
}

/** @param {Walk} walk */
function score(walk) {
  const { subject, bidder, result } = walk.replay;
  const seat = subject ?? bidder;
  const name = walk.who(seat);
  const facts = {
    points: signed(result.points[seat] ?? 0),
    account: result.explanations[seat] ?? "",
  };
  return name
    ? _("{name} scored {points}. {account}.", { ...facts, name })
    : _("You scored {points}. {account}.", facts);
}

/** @param {Walk} walk */
function verdict(walk) {
  if (walk.position > walk.replay.claimed_from) return _("The remaining tricks were certain.");
  return walk.hasVerdict ? _("Nothing was clearly better.") : _("Not judged yet.");
}

/** @param {Walk} walk */
function comment(walk) {
  const { step, mark } = walk;
  if (mark) return mark.sentence;
  if (walk.isOver) return score(walk);
  if (!step) return _("Step through the deal, or go to a marked decision by the flag.");
  const sentences = [step.forced ? _("There was no other choice.") : verdict(walk)];
  if (step.taker !== null) {
    const [name, number] = [walk.who(step.taker), step.trick];
    const yours = _("You took trick {number}.", { number });
    sentences.push(name ? _("{name} took trick {number}.", { name, number }) : yours);
  }
  return sentences.join(" ");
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
  const move = headline(walk);
  const placed = step?.trick && _("{occasion}: {move}", { occasion: step.occasion, move });
  find("#position").ariaValueText = placed || move;
}
