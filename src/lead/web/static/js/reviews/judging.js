// Has the server judge decisions. It works only when asked, so a page that is closed or out of
// sight costs it nothing.

import { el, find } from "../dom.js";

/** @import { Findings } from "../messages.js" */
/** @typedef {{url: string, label: string, onFindings: (findings: Findings) => void}} Task */

const RETRY_MS = 1500;
const PATIENCE_MS = 30_000;

const status = find("#judging");
const bar = find("#progress", HTMLProgressElement);

/**
 * Does the tasks in order, showing the progress, and then says the summary.
 * @param {Task[]} tasks each for one seat in one deal
 * @param {() => string} summary
 */
export async function judgeAll(tasks, summary) {
  bar.max = tasks.length;
  for (const [done, task] of tasks.entries()) {
    status.textContent = task.label;
    let findings;
    do {
      findings = await ask(task.url);
      if (!findings) return conclude("This review is no longer open");
      bar.value = done + (findings.judged + 1) / (findings.decisions + 1);
      status.textContent = `${task.label}: ${findings.judged} of ${findings.decisions}`;
      task.onFindings(findings);
    } while (findings.judged < findings.decisions);
  }
  conclude(summary());
}

/**
 * Asks until there is an answer; null if the deal is gone.
 * @param {string} url
 * @returns {Promise<Findings | null>}
 */
async function ask(url) {
  for (;;) {
    while (document.hidden) await nextChangeOfSight();
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.ok) return await response.json();
      if (response.status === 403 || response.status === 404) return null;
      status.textContent = (await response.json()).reason;
    } catch {
      status.textContent = "Offline. Trying again…";
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const nextChangeOfSight = () =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

// A screen reader hears the end, and not every step towards it.
const spoken = document.body.appendChild(el("p", { class: "visually-hidden", role: "status" }));

/** @param {string} text */
function conclude(text) {
  status.textContent = spoken.textContent = text;
  bar.hidden = true;
}
