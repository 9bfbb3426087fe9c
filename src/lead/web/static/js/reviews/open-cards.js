// The open cards line: how many tricks the bid was worth after each card, in hindsight.

import { el, find, icon, morph } from "../dom.js";
import { _, ngettext } from "../words.js";
import { report } from "./caption.js";
import { ask } from "./judging.js";

/** @import { Walk } from "./walk.js" */

// A card is narrower than a finger, so a tap this near a step in the line means that step.
const SNAP_PX = 14;
// So that one trick's difference is a step, and not the whole height.
const FEWEST_LEVELS = 3;
// As shares of the plot: the room that a number on the axis needs, and the word for a gap.
const LABEL_HEIGHT = 0.24;
const LABEL_WIDTH = 0.35;

const plot = find("#worth-plot");
const control = find("#worth-position", HTMLInputElement);
// The positions before the first lead and after the last card.
const [first, last] = [Number(control.min), Number(control.max)];

/** @param {number} position */
const withinPlay = (position) => Math.max(first, Math.min(last, position));

/** @param {number} position */
const across = (position) => (position - first) / (last - first);

/**
 * Undefined where it is not known.
 * @param {Walk} walk
 * @param {number} position
 */
const worth = ({ openCards }, position) => openCards?.tricks.at(position - last - 1);

/**
 * The positions just after the cards that changed it.
 * @param {Walk} walk
 */
function changes(walk) {
  const tricks = walk.openCards?.tricks ?? [];
  const start = last + 1 - tricks.length;
  return tricks.flatMap((each, at) => (at && each !== tricks[at - 1] ? [start + at] : []));
}

/**
 * Asks for the line until there is no more to know, and lets it be tapped and dragged along.
 * @param {Walk} walk
 */
export async function showOpenCards(walk) {
  const chart = find("#worth-chart");
  plot.style.setProperty("--tricks", String((last - first) / walk.replay.names.length));
  control.oninput = () => walk.go(control.valueAsNumber);
  chart.onclick = (event) => walk.go(positionAt(walk, event.clientX));
  chart.onpointermove = (event) => {
    const isAlong = Math.abs(event.movementX) > Math.abs(event.movementY);
    if (event.buttons && isAlong) walk.go(positionAt(walk, event.clientX));
  };
  /** @param {string} text */
  const explain = (text) => walk.openCards?.summary || morph(find("#worth-summary"), text);
  explain(_("Solving, from the last card backwards…"));
  while (!walk.openCards?.is_final) {
    const line = await ask(`${find("#review").dataset.deal}/open-cards`, explain);
    if (!line) return;
    walk.openCards = line;
    drawOpenCards(walk);
    drawSummary(walk);
  }
}

/**
 * @param {Walk} walk
 * @param {number} x on the screen
 */
function positionAt(walk, x) {
  const { left, width } = plot.getBoundingClientRect();
  const distance = (/** @type {number} */ at) => Math.abs(left + width * across(at) - x);
  const [nearest] = changes(walk).sort((a, b) => distance(a) - distance(b));
  if (nearest && distance(nearest) <= SNAP_PX) return nearest;
  return withinPlay(first + Math.round(((x - left) / width) * (last - first)));
}

/** @param {Walk} walk */
function drawSummary(walk) {
  const { summary = null, turn = null } = walk.openCards ?? {};
  const said = el("span", {}, summary ?? _("Solving, from the last card backwards…"));
  if (turn === null) return morph(find("#worth-summary"), said);
  const onclick = () => {
    walk.go(turn + 1);
    scrollTo({ top: 0 });
  };
  morph(find("#worth-summary"), el("button", { type: "button", onclick }, said, icon("next")));
}

/** @param {Walk} walk */
export function drawOpenCards(walk) {
  const position = withinPlay(walk.position);
  const [before, tricks] = [worth(walk, position - 1), worth(walk, position)];
  const hasChanged = walk.position === position && before !== undefined && before !== tricks;
  const readout = worthWords(tricks, hasChanged ? before : undefined);
  find("#worth").textContent = walk.openCards && readout;
  const step = walk.replay.steps[position - 1];
  control.value = String(position);
  control.ariaValueText = step?.trick
    ? _("{occasion}: {move}. {worth}", {
        occasion: step.occasion,
        move: report(walk, step),
        worth: readout,
      })
    : _("Before the first lead. {worth}", { worth: readout });
  if (walk.openCards) drawPlot(walk, walk.openCards.tricks, position);
}

/**
 * @param {number | undefined} tricks
 * @param {number | undefined} before
 */
function worthWords(tricks, before) {
  if (tricks === undefined) return _("Not known");
  if (before === undefined) return ngettext("Worth {count} trick", "Worth {count} tricks", tricks);
  return ngettext("Was {before}, now {count} trick", "Was {before}, now {count} tricks", tricks, {
    before,
  });
}

/**
 * @param {Walk} walk
 * @param {number[]} tricks
 * @param {number} position
 */
function drawPlot(walk, tricks, position) {
  const { bid } = walk.replay;
  const [low, high] = [Math.min(bid - 1, ...tricks), Math.max(bid, ...tricks)];
  const levels = Math.max(FEWEST_LEVELS, high - low + 1);
  const down = (/** @type {number} */ level) => 0.5 + ((low + high) / 2 - level) / levels;
  // Between making the bid and failing it.
  const divide = down(bid - 0.5);
  const start = last + 1 - tricks.length;
  const steps = tricks.map((each, at) => `H${100 * across(start + at)}V${100 * down(each)}`);
  const from = (/** @type {number} */ y) => `M${100 * across(start)} ${100 * y}${steps.join("")}`;
  const paths = { line: from(down(tricks[0] ?? 0)), area: `${from(divide)}V${100 * divide}Z` };
  for (const [name, path] of Object.entries(paths)) {
    for (const each of plot.querySelectorAll(`.${name}`)) each.setAttribute("d", path);
  }
  plot.style.setProperty("--divide", String(divide));

  /** @type {(kind: string, at: number) => HTMLElement} */
  const point = (kind, at) => {
    const level = worth(walk, at);
    const place = { "--x": across(at), "--y": down(level ?? bid - 0.5) };
    return el("i", {
      class: kind,
      "data-key": kind,
      "data-unknown": level === undefined,
      ...place,
    });
  };
  const ends = [low, high].filter((level) => Math.abs(down(level) - down(bid)) >= LABEL_HEIGHT);
  const turn = walk.openCards?.turn;
  const gap = across(start);
  morph(
    find("#worth-points"),
    gap > 0 && el("div", { "--x": gap }, gap >= LABEL_WIDTH && _("Not known")),
    el("b", { "--y": down(bid) }, _("Bid of {bid}", { bid })),
    ends.map((level) => el("small", { "--y": down(level) }, level)),
    typeof turn === "number" && point("turn", turn + 1),
    point("here", position),
  );
}
