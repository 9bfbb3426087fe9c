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
  // An open dialog would hide why what was asked in it was refused.
  const dialog = classes === "refusal" && document.querySelector("dialog[open] .dialog-body");
  if (dialog) dialog.querySelector(".toast")?.remove();
  const attributes = { class: `toast ${classes}`, role: dialog && "alert" };
  const line = (dialog || area).appendChild(el("p", attributes, text));
  if (area.childElementCount > MOST_AT_ONCE) area.firstElementChild?.remove();
  setTimeout(() => line.remove(), SHOWN_MS);
  say(text);
}
