// The expert's move and its reason, with the numbers one tap further.

import { chip, suitOf } from "../../cards.js";
import { closeDialogs, openDialog } from "../../dialogs.js";
import { el, find, morph } from "../../dom.js";
import { _, pgettext } from "../../words.js";

/** @import { DealState, ShownHint } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

// Choices this close are shaded alike, so that noise does not look like a difference.
const LEAST_SPREAD = { points: 2, chance: 0.1 };

/** @type {Record<string, Intl.NumberFormatOptions>} */
const FORMATS = {
  points: { minimumFractionDigits: 1, signDisplay: "exceptZero" },
  chance: { style: "percent" },
};

/** @param {string} move */
const bidLabel = (move) =>
  move === "pass" ? pgettext("order", "Pass") : pgettext("order", "Bid {bid}", { bid: move });

/**
 * Small tiles, so that all the cards of a hand fit on a phone.
 * @param {DealState} deal
 * @param {ShownHint} hint
 */
function ratedChoices(deal, hint) {
  const measure = hint.for_match ? "chance" : "points";
  const format = new Intl.NumberFormat(document.documentElement.lang, FORMATS[measure]);
  const ratings = hint.choices.map((choice) => choice.rating);
  const most = Math.max(...ratings);
  const spread = Math.max(most - Math.min(...ratings), LEAST_SPREAD[measure]);
  const tiles = hint.choices.map(({ moves, rating }) =>
    el(
      "li",
      { class: moves.includes(hint.move) && "best", "--worth": 1 - (most - rating) / spread },
      el("span", {}, deal.phase === "auction" ? moves.map(bidLabel) : moves.map(chip)),
      el("b", {}, format.format(rating).replace("-", "−")),
    ),
  );
  return [el("p", { class: "muted" }, hint.key), el("ul", { class: "weighed" }, tiles)];
}

/** @param {string} line */
const paragraph = (line) => el("p", {}, line);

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
  find("#hint-follow").textContent = hint.order;
  const reasons = find("#hint-reasons");
  // Somebody who has asked for the numbers keeps them.
  const open = reasons.querySelector("details")?.open && "";
  const numbers = el(
    "details",
    { open },
    el("summary", {}, _("The numbers")),
    hint.choices.length > 1 && ratedChoices(deal, hint),
    hint.figures.map(paragraph),
  );
  morph(reasons, el("div", {}, hint.lines.map(paragraph)), hint.choices.length > 0 && numbers);
}
