// Keeps a read-only pad up to date. Asking afresh each time, it has nothing to lose in its sleep.

import { closeDialogs } from "../dialogs.js";
import { el, find, morph } from "../dom.js";
import { pageOf } from "../sending.js";
import { _ } from "../words.js";

const EVERY_MS = 2000;
const PATIENCE_MS = 8000;
const STANDINGS = {
  live: _("Live"),
  left: _("Moved on"),
  offline: _("Offline"),
  damaged: _("Damaged"),
  removed: _("Pad removed"),
};

const isRemoved = () => "removed" in document.body.dataset;

/** Asks what has changed since the pad was drawn. If it is gone, so are the ways to it. */
async function askForNews() {
  const { path, version, next } = find(".pad").dataset;
  const address = `${path}/scores?version=${version}&next=${next}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404 && !isRemoved()) {
    document.body.dataset.removed = "";
    closeDialogs();
    const words = _("This pad has been removed. These were its last scores.");
    find("main").prepend(el("p", { class: "notice", role: "alert" }, words));
  }
  return response;
}

/** @returns {Promise<keyof typeof STANDINGS>} */
async function refresh() {
  const response = await askForNews();
  if (!response.ok)
    return isRemoved() ? "removed" : response.status === 409 ? "damaged" : "offline";
  const shown = find("#watching");
  const fresh = (await pageOf(response)).getElementById("watching");
  if (fresh) {
    Object.assign(shown.dataset, fresh.dataset);
    document.title = fresh.dataset.title ?? "";
    morph(shown, [...fresh.childNodes]);
    find("#spoken").textContent = find("#news").textContent;
  }
  return shown.dataset.next ? "left" : "live";
}

export async function watch() {
  const connection = find("#connection");
  let askNow = () => {};
  for (const change of ["online", "offline", "visibilitychange"]) {
    addEventListener(change, () => askNow());
  }
  while (!isRemoved()) {
    if (!document.hidden) {
      const standing = await refresh().catch(() => /** @type {const} */ ("offline"));
      if (connection.dataset.standing !== standing) connection.textContent = STANDINGS[standing];
      connection.dataset.standing = standing;
    }
    await new Promise((resume) => {
      askNow = () => resume(null);
      setTimeout(resume, EVERY_MS);
    });
  }
}

/** The scorer can have removed it only in another tab, so coming back is the time to look. */
export function lookOutForRemoval() {
  for (const change of ["focus", "visibilitychange"]) {
    addEventListener(change, () => document.hidden || askForNews().catch(() => {}));
  }
}
