// Keeps a read-only pad up to date. Asking afresh each time, it has nothing to lose in its sleep.

import { find, morph } from "../dom.js";
import { pageOf } from "./sending.js";

const EVERY_MS = 2000;
const PATIENCE_MS = 8000;
const REMOVED = "Pad removed";

/** Fetches any news, and says how the connection stands. */
async function refresh() {
  const shown = find("#watching");
  const address = `${shown.dataset.path}/scores?version=${shown.dataset.version}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404) return REMOVED;
  if (!response.ok) return null;
  const fresh = (await pageOf(response)).getElementById("watching");
  if (fresh) {
    shown.dataset.version = fresh.dataset.version;
    document.title = `${fresh.querySelector("h2")?.textContent} · Score pad · Lead`;
    morph(shown, [...fresh.childNodes]);
    find("#spoken").textContent = find("#news").textContent;
  }
  return "Live";
}

export async function watch() {
  const connection = find("#connection");
  let askNow = () => {};
  for (const change of ["online", "offline", "visibilitychange"]) {
    addEventListener(change, () => askNow());
  }
  while (connection.textContent !== REMOVED) {
    if (!document.hidden) {
      const standing = await refresh().catch(() => null);
      const words = standing ?? "Offline";
      if (connection.textContent !== words) connection.textContent = words;
      connection.dataset.live = String(standing === "Live");
    }
    await new Promise((resume) => {
      askNow = () => resume(null);
      setTimeout(resume, EVERY_MS);
    });
  }
}
