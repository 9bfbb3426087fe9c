// Sends a form without leaving it, so that a lost connection loses nothing that was typed.

import { closeDialogs } from "../dialogs.js";
import { find } from "../dom.js";

const PATIENCE_MS = 15_000;
const UNREACHABLE =
  "The server did not answer. What you typed is still here, and it is safe to try again.";

/** @param {Response} response */
export const pageOf = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

/** @param {string} reason */
function showProblem(reason) {
  const notice = find("#error");
  notice.hidden = false;
  notice.textContent = reason;
  notice.scrollIntoView({ block: "center" });
  const blamed = document.querySelector("[aria-invalid]");
  (blamed instanceof HTMLElement ? blamed : notice).focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} onReplaced called when a refusal has brought a new form
 */
export function sendInPlace(form, onReplaced) {
  /** @param {FormData} body */
  async function send(body) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(form.action, { method: "POST", body, signal });
    if (response.redirected) {
      // Going to the address that it is at already, a browser keeps its place in the page.
      scrollTo(0, 0);
      return location.replace(response.url);
    }
    const main = (await pageOf(response)).querySelector("main");
    const reason = (main?.querySelector("#error") ?? main?.querySelector("p"))?.textContent;
    if (main?.querySelector("#error")) {
      find("main").replaceWith(main);
      onReplaced();
    }
    showProblem(reason ?? UNREACHABLE);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    closeDialogs();
    await send(new FormData(form, event.submitter)).catch(() => showProblem(UNREACHABLE));
    form.ariaBusy = null;
  });
}
