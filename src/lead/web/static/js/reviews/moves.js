// The ways to jump about a deal: its marked decisions, and all its moves.

import { el, find, morph } from "../dom.js";
import { _ } from "../words.js";
import { report } from "./caption.js";
import { mistakeLine, moveChip, token } from "./parts.js";

/** @import { Walk } from "./walk.js" */

/**
 * On a phone the lists lie below the cards.
 * @param {Walk} walk
 * @param {number} position
 */
function jump(walk, position) {
  return {
    type: "button",
    "aria-current": position === walk.position && "step",
    onclick: () => {
      walk.go(position);
      scrollTo({ top: 0 });
    },
  };
}

/** @param {Walk} walk */
export function drawMarks(walk) {
  const lines = [...walk.marks]
    .sort(([a], [b]) => a - b)
    .map(([position, mistake]) => {
      const seat = walk.replay.steps[mistake.index]?.seat ?? 0;
      const name = el("bdi", { class: "visually-hidden" }, `${walk.name(seat)}, `);
      const occasion = [token(seat), name, mistake.occasion];
      const line = mistakeLine(mistake, occasion, "button", jump(walk, position));
      return el("li", { "data-key": position }, line);
    });
  const none = walk.isJudged ? _("No decision clearly cost points.") : _("None so far.");
  morph(find("#marks"), lines, !lines.length && el("li", {}, none));
  const pins = walk.markedPositions.map((position) => {
    const seat = walk.replay.steps[position - 1]?.seat;
    return el("i", { class: `seat-${seat}`, "--at": position / walk.end, "data-key": position });
  });
  morph(find("#pins"), pins);
}

/** @param {Walk} walk */
export function drawMoves(walk) {
  /** @type {Map<string, HTMLElement[]>} */
  const rounds = new Map();
  for (const [index, step] of walk.replay.steps.entries()) {
    const isMarked = walk.marks.has(index + 1);
    const attributes = {
      ...jump(walk, index + 1),
      class: `seat-${step.seat}${isMarked ? " marked" : ""}`,
      title: walk.name(step.seat),
      // The arrow keys go from move to move, so Tab need stop only once.
      tabindex: index === Math.max(0, Math.min(walk.position, walk.end - 1) - 1) ? 0 : -1,
    };
    const round = rounds.get(step.occasion) ?? [];
    const said = report(walk, step);
    const spoken = isMarked ? _("{move}, marked", { move: said }) : said;
    const button = el(
      "button",
      attributes,
      el("span", { "aria-hidden": true }, moveChip(step.move)),
      el("span", { class: "visually-hidden" }, spoken),
    );
    rounds.set(step.occasion, [...round, button]);
  }
  const rows = [...rounds].map(([label, buttons]) =>
    el(
      "div",
      { role: "group", "aria-label": label },
      el("small", {}, label),
      el("div", {}, buttons),
    ),
  );
  morph(find("#moves"), rows);
}
