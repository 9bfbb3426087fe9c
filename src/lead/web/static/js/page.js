// What markup can ask for on any page: data-opens, data-closes, data-copies and <time>.

import { copyField } from "./clipboard.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { find } from "./dom.js";
import { bindSettings } from "./settings.js";

const COPIED_MS = 2500;
const DOUBLE_POST_MS = 1000;

/** @param {HTMLElement} button */
function copy(button) {
  const copied = copyField(find(`#${button.dataset.copies}`, HTMLInputElement));
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Copy it by hand";
  button.focus();
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
  }, COPIED_MS);
}

/** @type {EventTarget | null} */
let pressed = null;
document.addEventListener("pointerdown", (event) => {
  pressed = event.target;
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  // A dialog's children fill it, so a press on the dialog itself is one on its backdrop.
  const onBackdrop = target instanceof HTMLDialogElement && target === pressed;
  if (onBackdrop || target.closest("[data-closes]")) closeDialogs();
  const button = target.closest("[data-opens], [data-copies]");
  if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
  if (button.dataset.opens) openDialog(button.dataset.opens);
  else copy(button);
});

// A double tap on "Play now" must not open two tables.
let postedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (event.timeStamp - postedAt < DOUBLE_POST_MS) event.preventDefault();
  else postedAt = event.timeStamp;
});

for (const time of document.querySelectorAll("time")) {
  const when = new Date(time.dateTime);
  time.textContent =
    when.toDateString() === new Date().toDateString()
      ? when.toLocaleTimeString([], { timeStyle: "short" })
      : when.toLocaleDateString([], { dateStyle: "medium" });
}

bindSettings();
