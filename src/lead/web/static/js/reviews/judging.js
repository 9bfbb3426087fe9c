// Has the server judge decisions. It works only when asked, so a page that is closed or out of
// sight costs it nothing.

import { el, find } from "../dom.js";
import { shortName } from "../names.js";
import { isolate } from "../table/phrases.js";
import { _ } from "../words.js";

/** @import { SeatFindings } from "../messages.js" */
/**
 * One seat in one deal. Without a `name`, it is the reader's.
 * @typedef {{deal: number, seat: number, name?: string | null, onFindings: (found: SeatFindings) => void}} Task
 */

const RETRY_MS = 1500;
const PATIENCE_MS = 30_000;
const BUSY = 429;
const BROKEN = 500;

const { review: path, source, deal: onlyDeal } = find("[data-review]").dataset;
const status = find("#judging");
const bar = find("#progress", HTMLProgressElement);
// A screen reader hears the end, and not every step towards it.
const spoken = document.body.appendChild(el("p", { class: "visually-hidden", role: "status" }));

/**
 * Does the tasks in order, showing the progress, and then says the summary.
 * @param {Task[]} tasks
 * @param {() => string} summary
 */
export async function judgeAll(tasks, summary) {
  bar.max = tasks.length;
  for (const [done, task] of tasks.entries()) {
    let findings;
    do {
      findings = await askAbout(task);
      if (!findings) return;
      bar.value = done + (findings.judged + 1) / (findings.decisions + 1);
      status.textContent = progress(task, findings);
      task.onFindings(findings);
    } while (findings.judged < findings.decisions);
  }
  // While the page was out of sight, what it shows may have been removed.
  do {
    conclude(summary());
    await nextChangeOfSight();
  } while (tasks[0] && (await askAbout(tasks[0])));
}

/**
 * @param {Task} task
 * @param {SeatFindings} findings
 */
function progress({ deal, name }, { judged, decisions }) {
  const facts = { judged, decisions, name: isolate(shortName(name ?? "")) };
  const text = name
    ? _("Judging {name}: {judged} of {decisions}", facts)
    : _("Judging you: {judged} of {decisions}", facts);
  return onlyDeal ? text : _("Deal {number} · {progress}", { number: deal, progress: text });
}

/**
 * @param {Task} task
 * @returns {Promise<SeatFindings | null>}
 */
function askAbout({ deal, seat }) {
  return ask(`${deal}/findings/${seat}`, (text, isFinal) => {
    if (isFinal) conclude(text);
    else status.textContent = text;
  });
}

/**
 * Asks until there is an answer; null if there will be none. `explain` is told of each setback.
 * @param {string} question
 * @param {(text: string, isFinal?: boolean) => void} explain
 */
export async function ask(question, explain) {
  for (;;) {
    while (document.hidden) await nextChangeOfSight();
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(`${path}/${question}`, { signal });
      if (response.ok) return await response.json();
      if (response.status === BROKEN) {
        explain(_("The server could not judge this deal"), true);
        return null;
      }
      const { reason } = await response.json();
      if (response.status !== BUSY) {
        close(reason);
        explain("", true);
        return null;
      }
      explain(reason);
    } catch {
      explain(_("Offline. Trying again…"));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const nextChangeOfSight = () =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/** @param {string} text */
function conclude(text) {
  status.textContent = spoken.textContent = text;
  bar.hidden = true;
}

/**
 * Puts the reason in the place of everything that led to what has gone.
 * @param {string} reason
 */
function close(reason) {
  find("#closed span").textContent = reason;
  find("#closed").hidden = false;
  document.querySelector("#offers")?.remove();
  const gone = `a[href^="${source}"]`;
  for (const link of document.querySelectorAll(gone)) {
    if (link.matches(".button, .icon-button")) link.replaceWith(el("span"));
    else link.removeAttribute("href");
  }
}
