// What markup can ask for on any page: data-opens, data-closes, data-copies, <time>, a form with an
// action, and data-dated on a page that must not come back from the browser's memory.

import { copyField } from "./clipboard.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { el, find, icon } from "./dom.js";
import { clearProblem, forgetSent, send } from "./sending.js";
import { bindSettings } from "./settings.js";
import { _ } from "./words.js";

const COPIED_MS = 2500;

/** @param {HTMLElement} button */
function copy(button) {
  const copied = copyField(find(`#${button.dataset.copies}`, HTMLInputElement));
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? _("Copied") : _("Copy it by hand");
  button.focus();
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
  }, COPIED_MS);
}

/**
 * Beside a button that copies a link. There is no share sheet over plain HTTP, nor on most desktops.
 * @param {Element} copier
 */
function offerSharing(copier) {
  const field = find(`#${copier.getAttribute("data-copies")}`, HTMLInputElement);
  if (!navigator.share || (field.value && !/^https?:/.test(field.value))) return;
  // It rejects when the sheet is closed, which needs no answer.
  const onclick = () => navigator.share({ url: field.value }).catch(() => {});
  const attributes = { type: "button", class: "button", "aria-label": _("Share"), onclick };
  copier.after(el("button", attributes, icon("share")));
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

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.hasAttribute("action"))) return;
  event.preventDefault();
  send(form, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form[action]");
  if (form instanceof HTMLFormElement) clearProblem(form);
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  forgetSent();
  if (document.querySelector("[data-dated]")) location.reload();
});

for (const time of document.querySelectorAll("time")) {
  const { lang } = document.documentElement;
  // The browser's own variety of the page's language knows whether the day comes first.
  const locale = navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;
  const when = new Date(time.dateTime);
  time.textContent =
    when.toDateString() === new Date().toDateString()
      ? when.toLocaleTimeString(locale, { timeStyle: "short" })
      : when.toLocaleDateString(locale, { dateStyle: "medium" });
}

bindSettings();
for (const copier of document.querySelectorAll("[data-copies]")) offerSharing(copier);

// The worker gives the offline page. Lead works without it, so a browser may forbid it.
const { href } = find("link[rel=manifest]", HTMLLinkElement);
navigator.serviceWorker?.register(new URL("worker.js", href)).catch(() => {});
