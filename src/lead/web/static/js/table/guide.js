// The guided first deal: a lesson when a step first comes up, and a line of advice on every turn.
// Only a guided table loads this.

import { card } from "../cards.js";
import { closeDialogs, openDialog } from "../dialogs.js";
import { el, find, morph } from "../dom.js";
import { _, pgettext } from "../words.js";
import { table } from "./main.js";
import { say } from "./screen-reader.js";

/** @import { Lesson, ShownCard } from "../messages.js" */
/** @import { View } from "./controller.js" */

const strip = find("#guide");
const dialog = find("#lesson", HTMLDialogElement);
/** For each topic that has been seen, the move at which it was. @type {Map<string, number>} */
const seen = new Map();
/** The lessons of this step. No other is ever shown. @type {Lesson[]} */
let current = [];
/** The topic in the dialog. @type {string | null} */
let showing = null;

/** @param {ShownCard} shown */
const laid = (shown) =>
  el("li", { class: shown.marked && "marked" }, card(shown.card), el("small", {}, shown.label));

function sayAdvice() {
  const advice = table.state?.guide?.advice;
  if (advice) say(_("Guide: {advice}", { advice }));
}

function focusSuggestion() {
  const suggested = document.querySelector(":is(#hand, #picker) .hinted");
  if (suggested instanceof HTMLElement) suggested.focus({ preventScroll: true });
}

/**
 * @param {Lesson} lesson
 * @param {boolean} isLast
 */
function show({ topic, text, cards }, isLast) {
  showing = topic;
  for (const rule of dialog.querySelectorAll("[data-topic]")) {
    const isIt = rule.getAttribute("data-topic") === topic;
    rule.toggleAttribute("hidden", !isIt);
    if (isIt) find("#lesson-title").textContent = rule.getAttribute("data-title");
  }
  const isTrick = cards.length < 2 || cards.some(({ label }) => label);
  const picture = isTrick
    ? el("ol", { class: "laid" }, cards.map(laid))
    : el("div", { class: "cards overlapped" }, ...cards.map((shown) => card(shown.card)));
  morph(find("#lesson-now"), el("p", {}, text), cards.length > 0 && picture);
  find("#lesson-next").textContent = isLast ? _("Got it") : pgettext("lesson", "Next");
  // Opened afresh for each lesson, so that a screen reader reads it.
  openDialog("lesson");
  find("#lesson-text").scrollTop = 0;
}

function drawLessons() {
  const unseen = current.filter(({ topic }) => !seen.has(topic));
  if (unseen.some(({ topic }) => topic === showing)) return;
  showing = null;
  dialog.close();
  const [next] = unseen;
  if (next && !document.querySelector("dialog[open]")) show(next, unseen.length === 1);
}

/** However a lesson is dismissed, only that one has been seen. */
function dismiss() {
  if (showing) seen.set(showing, table.state?.deal?.move_count ?? 0);
  drawLessons();
  if (showing) return;
  // What was said behind the dialog was not heard.
  sayAdvice();
  focusSuggestion();
}

/** @type {View} */
function drawGuide(_table, { guide, deal }, changes) {
  strip.hidden = !guide;
  const isLeaving = table.waitingFor("leave_guide");
  current = guide && !deal?.collecting && !isLeaving ? guide.lessons : [];
  // After an undo the deal may go another way, so what came later is taught afresh.
  for (const [topic, move] of seen) if (move > (deal?.move_count ?? 0)) seen.delete(topic);
  if (guide) {
    find("#guide-advice").textContent = guide.advice;
    find("#guide-again").ariaDisabled = String(!current.length);
    if (changes.yourTurn) sayAdvice();
  }
  if (guide?.move && !table.hint) {
    const area = deal?.phase === "play" ? "#hand" : "#picker";
    document.querySelector(`${area} [data-key="${guide.move}"]`)?.classList.add("hinted");
    if (changes.yourTurn && document.activeElement?.closest(area)) focusSuggestion();
  }
  drawLessons();
}

find("#notices").append(strip);
find("#guide-again").addEventListener("click", () => {
  for (const { topic } of current) seen.delete(topic);
  drawLessons();
});
find("#lesson-next").addEventListener("click", dismiss);
find("#guide-off").addEventListener("click", () => {
  table.send({ type: "leave_guide" });
  closeDialogs();
});
dialog.addEventListener("close", () => {
  if (dialog.open || !showing) return;
  // A lesson that only made way for another dialog comes back when that one closes.
  if (document.querySelector("dialog[open]")) showing = null;
  else dismiss();
});
for (const other of document.querySelectorAll("dialog:not(#lesson)")) {
  other.addEventListener("close", drawLessons);
}
table.watch(drawGuide);
