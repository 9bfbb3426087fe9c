// The guided first deal: a lesson when a step first comes up, and a line of advice on every turn.
// Only a guided table loads this.

import { card } from "../cards.js";
import { closeDialogs, openDialog } from "../dialogs.js";
import { el, find, morph } from "../dom.js";
import { table } from "./main.js";
import { say } from "./screen-reader.js";

/** @import { Lesson, ShownCard } from "../messages.js" */
/** @import { View } from "./controller.js" */

const strip = find("#guide");
const dialog = find("#lesson", HTMLDialogElement);
/** @type {Set<Lesson["topic"]>} */
const read = new Set();
/** The lessons of the latest step that had any. @type {Lesson[]} */
let latest = [];
/** The lesson in the dialog, and those that follow it. @type {Lesson[]} */
let queue = [];

/** @param {ShownCard} shown */
const laid = (shown) =>
  el("li", { class: shown.marked && "marked" }, card(shown.card), el("small", {}, shown.label));

const sayAdvice = () => say(table.state?.guide && `Guide: ${table.state.guide.advice}`);

function focusSuggestion() {
  const suggested = document.querySelector(":is(#hand, #picker) .hinted");
  if (suggested instanceof HTMLElement) suggested.focus({ preventScroll: true });
}

/** @param {Lesson[]} lessons */
function show(lessons) {
  queue = lessons;
  const [lesson] = lessons;
  if (!lesson) return closeDialogs();
  read.add(lesson.topic);
  for (const text of dialog.querySelectorAll("[data-topic]")) {
    const isIt = text.getAttribute("data-topic") === lesson.topic;
    text.toggleAttribute("hidden", !isIt);
    if (isIt) find("#lesson-title").textContent = text.getAttribute("data-title");
  }
  const { cards } = lesson;
  const isTrick = cards.length < 2 || cards.some(({ label }) => label);
  const picture = isTrick
    ? el("ol", { class: "laid" }, cards.map(laid))
    : el("div", { class: "cards overlapped" }, ...cards.map((shown) => card(shown.card)));
  morph(find("#lesson-now"), el("p", {}, lesson.text), cards.length > 0 && picture);
  find("#lesson-next").textContent = lessons.length > 1 ? "Next" : "Got it";
  // Opened afresh for each lesson, so that a screen reader reads it.
  openDialog("lesson");
  find("#lesson-text").scrollTop = 0;
}

/** @type {View} */
function drawGuide(_table, { guide, deal }, changes) {
  strip.hidden = !guide;
  if (!guide) return dialog.close();
  find("#guide-advice").textContent = guide.advice;
  if (changes.yourTurn) sayAdvice();
  if (guide.move && !table.hint) {
    const area = deal?.phase === "play" ? "#hand" : "#picker";
    document.querySelector(`${area} [data-key="${guide.move}"]`)?.classList.add("hinted");
    if (changes.yourTurn && document.activeElement?.closest(area)) focusSuggestion();
  }
  if (deal?.collecting) return;
  if (guide.lessons.length) latest = guide.lessons;
  find("#guide-again").ariaDisabled = String(!latest.length);
  const unread = guide.lessons.filter(({ topic }) => !read.has(topic));
  if (unread.length && !document.querySelector("dialog[open]")) show(unread);
}

find("#notices").append(strip);
find("#guide-again").addEventListener("click", () => latest.length && show(latest));
find("#lesson-next").addEventListener("click", () => show(queue.slice(1)));
find("#guide-stay").addEventListener("click", () => show(queue));
find("#guide-off").addEventListener("click", () => {
  show([]);
  table.send({ type: "leave_guide" });
});
// Closing a lesson skips those behind it too, unless it was only to make way for another dialog.
dialog.addEventListener("close", () => {
  if (document.querySelector("dialog[open]")) return;
  for (const { topic } of queue) read.add(topic);
  queue = [];
  // What was said behind the dialog was not heard.
  sayAdvice();
  focusSuggestion();
});
// A lesson that came up behind another dialog is shown when that one closes.
for (const other of document.querySelectorAll("dialog:not(#lesson)")) {
  other.addEventListener("close", () => table.select(table.selected));
}
table.watch(drawGuide);
