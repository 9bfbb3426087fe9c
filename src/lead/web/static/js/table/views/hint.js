// The expert's move, with the numbers it worked out.

import { chip, suitOf } from "../../cards.js";
import { closeDialogs, openDialog } from "../../dialogs.js";
import { el, find, morph } from "../../dom.js";
import { moveOrder, signed } from "../phrases.js";

/** @import { DealState, Hint } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/**
 * @param {DealState} deal
 * @param {Hint} hint
 */
function choicesTable(deal, hint) {
  const withChances = hint.choices.some((choice) => choice.chance !== null);
  const points = hint.choices.map((choice) => choice.points);
  const [least, most] = [Math.min(0, ...points), Math.max(0, ...points)];
  const rows = hint.choices.map(({ move, points, chance }) =>
    el(
      "tr",
      { class: move === hint.move && "best" },
      el(
        "th",
        { scope: "row" },
        deal.phase === "auction" ? moveOrder(deal.phase, move) : chip(move),
      ),
      withChances && el("td", {}, chance === null ? "" : `${Math.round(chance * 100)}%`),
      el(
        "td",
        { class: "worth", "--done": (points - least) / (most - least || 1) },
        signed(points, 1),
      ),
    ),
  );
  const heads = ["Choice", withChances && "Bid made", "Expected points"].filter(Boolean);
  const head = el(
    "tr",
    {},
    heads.map((text) => el("th", { scope: "col" }, text)),
  );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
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
    hint.choices.length > 0 && choicesTable(deal, hint),
    // The first line is the advice itself, which the button already gives.
    el(
      "div",
      {},
      hint.lines.slice(1).map((line) => el("p", {}, line)),
    ),
  );
}
