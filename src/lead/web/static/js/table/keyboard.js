// Play by keyboard: arrows, letter keys, and a focus that is never dropped.

import { find } from "../dom.js";
import { settings } from "../settings.js";
import { describeTable } from "./screen-reader.js";

/** @import { Table, View } from "./controller.js" */

/** Where the next thing to do is, most pressing first. */
const NEXT_STEPS = [
  "#result .primary",
  "#result h2",
  "#picker [data-first]",
  "#hand [data-legal]",
  "#hand button",
  "#lobby .primary",
  "#prompt",
];
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["Home", -Infinity],
  ["End", Infinity],
]);

const ROWS = new Map([
  ["ArrowUp", "#picker [data-first], #claim button"],
  ["ArrowDown", "#hand button"],
]);

/** Until a pointer shows otherwise, so that the first turn has a focus too. */
let usesKeyboard = true;
let hasPressedAKey = false;
/** @type {Element | null} */
let focusedBefore = null;

/** @param {string} selector */
function shown(selector) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
  return [...all].filter((element) => element.getClientRects().length);
}

function focusNextStep() {
  // On a touch screen, a ring round the first choice would look like advice.
  const isTouched = !hasPressedAKey && matchMedia("(pointer: coarse)").matches;
  const options = { preventScroll: true, ...(isTouched && { focusVisible: false }) };
  NEXT_STEPS.flatMap(shown)[0]?.focus(options);
}

/** @param {number} step */
function moveFocus(step) {
  const group = document.activeElement?.closest("#hand, #picker");
  if (!group) return focusNextStep();
  const buttons = shown(
    group.id === "hand" ? "#hand button" : "#picker button:not([aria-disabled])",
  );
  const index = buttons.findIndex((button) => button.matches(":focus")) + step;
  buttons[Math.max(0, Math.min(index, buttons.length - 1))]?.focus();
}

/** @param {Table} table */
export function bindKeyboard(table) {
  addEventListener("pointerdown", () => {
    usesKeyboard = false;
  });
  addEventListener("keydown", (event) => {
    usesKeyboard = hasPressedAKey = true;
    const busy = shown("input:focus, dialog[open]").length > 0;
    const deal = table.state?.deal;
    if (busy || event.ctrlKey || event.metaKey || event.altKey || !table.state || !deal) return;
    const step = STEPS.get(event.key);
    const [row] = shown(ROWS.get(event.key) ?? ":not(*)");
    const letter = settings.letterKeys && !event.repeat ? event.key.toLowerCase() : "";
    const [control] = shown(`[aria-keyshortcuts="${CSS.escape(letter)}"]`);
    if (step) moveFocus(step);
    else if (row) row.focus();
    else if (event.key === "Escape") table.select(null);
    else if (letter === "t") describeTable(table.state, deal);
    else if (letter === "?") find("[data-opens=keys]").click();
    else if (control instanceof HTMLInputElement) control.focus();
    else if (control) control.click();
    // Held down, Enter would play a card at every turn.
    else if (!(event.repeat && event.key === "Enter")) return;
    event.preventDefault();
  });
}

/** Runs before the views. @type {View} */
export function noteFocus() {
  focusedBefore = document.activeElement;
}

/** Runs after the views. @type {View} */
export function keepFocus(_table, _state, changes) {
  const focused = document.activeElement;
  const idle = focused === document.body;
  const dropped = focusedBefore !== document.body && (idle || !focused?.getClientRects().length);
  const playing = idle
    ? usesKeyboard
    : focused?.closest("#hand, #picker, #claim, #prompt, #result");
  if (dropped || (playing && (changes.yourTurn || changes.result))) focusNextStep();
}
