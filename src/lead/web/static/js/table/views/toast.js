import { el, find } from "../../dom.js";
import { say } from "../screen-reader.js";

const SHOWN_MS = 5000;
const MOST_AT_ONCE = 2;

/**
 * Shows and says a line that needs no answer.
 * @param {string} text
 * @param {string} classes
 */
export function toast(text, classes = "") {
  const area = find("#toasts");
  const line = area.appendChild(el("p", { class: `toast ${classes}` }, text));
  if (area.childElementCount > MOST_AT_ONCE) area.firstElementChild?.remove();
  setTimeout(() => line.remove(), SHOWN_MS);
  say(text);
}
