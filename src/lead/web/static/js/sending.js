// Sends a form without leaving it. Until the server confirms it, the page says how it stands, and
// keeps what was typed. web/resending.py makes it harmless to send the same form again.

import { el } from "./dom.js";
import { _ } from "./words.js";

const PATIENCE_MS = 15_000;

/** What each form last said, and the key that it said it under. */
let sent = /** @type {WeakMap<HTMLFormElement, {said: string, key: string}>} */ (new WeakMap());
let underWay = new AbortController();
let patience = 0;

/** @param {Response} response */
export const pageOf = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

/**
 * The form gets the event `confirmed` before the next page loads. On a refusal it gets `refused`,
 * whose `detail` is the page that came back; cancel that event to show the reason yourself.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export async function send(form, button) {
  if (form.ariaBusy) return;
  settle();
  clearProblem(form);
  underWay.abort();
  underWay = new AbortController();
  const { signal } = underWay;
  const unanswered = () => {
    settle();
    showProblem(form, _("The server has not answered yet. It is safe to try again."));
  };
  form.ariaBusy = "true";
  button?.append(el("span", { class: "sending", role: "status" }, _("Sending…")));
  // The request goes on after this, so a late answer still counts.
  patience = setTimeout(unanswered, PATIENCE_MS);
  try {
    const response = await request(form, button, signal);
    if (response.ok) return confirm(form, response);
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    const answer = isPage ? await pageOf(response) : await response.text();
    if (!refuse(form, answer)) unanswered();
  } catch {
    if (!signal.aborted) unanswered();
  }
}

/** After Back, the page is as it was left, and the same form is a new wish. */
export function forgetSent() {
  settle();
  sent = new WeakMap();
}

/**
 * Puts the reason beside the field that it blames, and both in sight.
 * @param {HTMLFormElement} form
 * @param {Node | string} reason
 */
export function showProblem(form, reason) {
  document.querySelector("#error")?.remove();
  const notice = el("p", { class: "notice", id: "error", role: "alert", tabindex: -1 }, reason);
  const blamed = form.querySelector("[aria-invalid]");
  const buttons = [...form.querySelectorAll("button:not([type=button])")];
  const field = blamed?.closest(".joined, .row") ?? blamed?.closest(".field");
  const button = buttons[0]?.closest(".joined, .row") ?? buttons[0] ?? form;
  if (field) field.after(notice);
  else button.before(notice);
  notice.scrollIntoView({ block: "center" });
  (blamed instanceof HTMLElement ? blamed : notice).focus({ preventScroll: true });
}

/**
 * A refusal spoke of the form as it was, so it goes once the form is changed.
 * @param {HTMLFormElement} form
 */
export function clearProblem(form) {
  document.querySelector("#error")?.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

function settle() {
  clearTimeout(patience);
  for (const form of document.forms) form.ariaBusy = null;
  for (const label of document.querySelectorAll(".sending")) label.remove();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {AbortSignal} signal
 */
function request(form, button, signal) {
  const fields = new FormData(form, button);
  const query = new URLSearchParams();
  for (const [name, value] of fields) {
    query.append(name, value instanceof File ? `${value.name} ${value.lastModified}` : value);
  }
  const said = String(query);
  let last = sent.get(form);
  if (last?.said !== said) {
    last = { said, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    sent.set(form, last);
  }
  const options = { headers: { "idempotency-key": last.key }, signal };
  if (form.method === "get") return fetch(`${form.action}?${query}`, options);
  const body = form.enctype === "multipart/form-data" ? fields : query;
  return fetch(form.action, { ...options, method: "POST", body });
}

/**
 * @param {HTMLFormElement} form
 * @param {Response} response
 */
function confirm(form, response) {
  form.dispatchEvent(new Event("confirmed", { bubbles: true }));
  const next = new URL(response.headers.get("location") ?? response.url, location.href);
  if (next.hash && next.pathname === location.pathname) {
    // Going there would only scroll.
    history.replaceState(null, "", next);
    location.reload();
  } else location.assign(next);
}

/**
 * Says whether the answer had a reason, as a proxy's own error page has not.
 * @param {HTMLFormElement} form
 * @param {Document | string} answer
 */
function refuse(form, answer) {
  settle();
  if (typeof answer === "string") {
    if (answer) showProblem(form, answer);
    return Boolean(answer);
  }
  const notice = answer.querySelector("main .notice[role=alert]") ?? answer.querySelector("main p");
  if (!notice) return false;
  if (
    !form.dispatchEvent(
      new CustomEvent("refused", { detail: answer, bubbles: true, cancelable: true }),
    )
  ) {
    return true;
  }
  const blamed = answer.querySelector("[aria-invalid]")?.getAttribute("name");
  const field = blamed ? form.querySelector(`[name="${blamed}"]`) : null;
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", "error");
  showProblem(form, el("span", {}, [...notice.childNodes]));
  return true;
}
