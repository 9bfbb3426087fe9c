// The expert's move, with the numbers it worked out.

import { chip, suitOf } from "../../cards.js";
import { closeDialogs, openDialog } from "../../dialogs.js";
import { el, find, morph } from "../../dom.js";
import { moveOrder, signed } from "../phrases.js";

/** @import { DealState, Hint } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

// Choices this close in points are shaded alike, so that noise does not look like a difference.
const LEAST_SPREAD = 2;

/**
 * Small tiles, so that all 17 cards of a hand fit on a phone.
 * @param {DealState} deal
 * @param {Hint} hint
 */
function weighedChoices(deal, hint) {
  const points = hint.choices.map((choice) => choice.points);
  const most = Math.max(...points);
  const spread = Math.max(most - Math.min(...points), LEAST_SPREAD);
  const tiles = hint.choices.map(({ move, points, chance }) =>
    el(
      "li",
      { class: move === hint.move && "best", "--worth": 1 - (most - points) / spread },
      deal.phase === "auction" ? el("span", {}, moveOrder(deal.phase, move)) : chip(move),
      el("b", {}, signed(points, 1)),
      chance !== null && el("small", {}, `${Math.round(chance * 100)}%`),
    ),
  );
  const withChances = hint.choices.some((choice) => choice.chance !== null);
  const key = `Expected points${withChances ? ", and how often the bid is made" : ""}`;
  return el("div", {}, el("p", { class: "muted" }, key), el("ul", { class: "weighed" }, tiles));
}

/** @param {Table} table */
export function bindHint(table) {
  find("#hint-follow").addEventListener("click", () => {
    closeDialogs();
    if (table.hint) table.play(table.hint.move);
  });
  table.listen((message) => {
    if (message !== table.hint) return;
    const phase = table.state?.deal?.phase;
    if (phase === "call") table.select(suitOf(message.move));
    else if (phase === "auction" && message.move !== "pass") table.select(message.move);
    openDialog("hint");
  });
}

/** @type {View} */
export function drawHint({ hint }, { deal }) {
  if (!hint || !deal) return find("#hint", HTMLDialogElement).close();
  find("#hint-follow").textContent = moveOrder(deal.phase, hint.move);
  morph(
    find("#hint-reasons"),
    hint.choices.length > 1 && weighedChoices(deal, hint),
    // The first line is the advice itself, which the button already gives.
    el(
      "div",
      {},
      hint.lines.slice(1).map((line) => el("p", {}, line)),
    ),
  );
}
