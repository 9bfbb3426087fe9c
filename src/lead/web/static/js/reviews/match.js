// Fills in each player's costliest decisions, as they are found.

import { el, find, morph } from "../dom.js";
import { isolate, plural } from "../table/phrases.js";
import { judgeAll } from "./judging.js";
import { mistakeLine, occasionOf } from "./parts.js";

/** @import { Findings } from "../messages.js" */

const SHOWN = 3;

const { path, deals } = find("#match").dataset;
const numbers = Array.from({ length: Number(deals) }, (_, index) => index + 1);

/**
 * @param {string} section the player's selector
 * @param {Map<number, Findings>} found by deal
 */
function draw(section, found) {
  const all = [...found.values()];
  const judged = all.reduce((sum, each) => sum + each.judged, 0);
  const isDone = found.size === numbers.length && all.every((f) => f.judged === f.decisions);
  const marked = [...found]
    .flatMap(([deal, { mistakes }]) => mistakes.map((mistake) => ({ deal, mistake })))
    .sort((a, b) => b.mistake.gravity - a.mistake.gravity);
  const lines = marked.slice(0, SHOWN).map(({ deal, mistake }) => {
    const href = `${path}/${deal}#move=${mistake.index + 1}`;
    const line = mistakeLine(mistake, [`Deal ${deal}, ${occasionOf(mistake)}`], "a", { href });
    return el("li", { "data-key": href }, line);
  });
  const none = isDone && !marked.length && "No decision clearly cost points.";
  morph(find(`${section} ol`), lines, none && el("li", { class: "muted small" }, none));
  find(`${section} small`).textContent = `${marked.length} of ${judged} marked`;
}

const tasks = [...document.querySelectorAll(".player")].flatMap((player) => {
  const seat = player.getAttribute("data-seat");
  const section = `.player[data-seat="${seat}"]`;
  const name = isolate(find(`${section} bdi`).textContent);
  /** @type {Map<number, Findings>} */
  const found = new Map();
  return numbers.map((deal) => ({
    url: `${path}/${deal}/findings/${seat}`,
    label: `Judging ${name}, deal ${deal}`,
    onFindings: (/** @type {Findings} */ findings) => draw(section, found.set(deal, findings)),
  }));
});

judgeAll(tasks, () => `${plural(numbers.length, "deal")} judged, on what each player could know.`);
