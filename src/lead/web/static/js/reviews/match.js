// Fills in each player's costliest decisions, as they are found.

import { el, find, morph } from "../dom.js";
import { _, ngettext } from "../words.js";
import { judgeAll } from "./judging.js";
import { mistakeLine, standInTag } from "./parts.js";

/** @import { SeatFindings } from "../messages.js" */

const SHOWN = 3;

const { review, deals } = find("#match").dataset;
const numbers = Array.from({ length: Number(deals) }, (_, index) => index + 1);

/**
 * @param {number} seat
 * @param {Map<number, SeatFindings>} found by deal
 */
function draw(seat, found) {
  const section = `.player[data-seat="${seat}"]`;
  const all = [...found.values()];
  const judged = all.reduce((sum, each) => sum + each.judged, 0);
  const isDone = found.size === numbers.length && all.every((f) => f.judged === f.decisions);
  const marked = [...found]
    .flatMap(([deal, { mistakes }]) => mistakes.map((mistake) => ({ deal, mistake })))
    .sort((a, b) => b.mistake.gravity - a.mistake.gravity);
  const lines = marked.slice(0, SHOWN).map(({ deal, mistake }) => {
    const href = `${review}/${deal}?from=match#move=${mistake.index + 1}`;
    const occasion = _("Deal {number} · {occasion}", { number: deal, occasion: mistake.occasion });
    const byBot = document.querySelector(`[data-deal="${deal}"][data-stand-ins~="${seat}"]`);
    const line = mistakeLine(mistake, [occasion, byBot && standInTag()], "a", { href });
    return el("li", { "data-key": href }, line);
  });
  const none = isDone && !marked.length && _("No decision clearly cost points.");
  morph(find(`${section} ol`), lines, none && el("li", { class: "muted small" }, none));
  const share = _("{marked} of {judged} marked", { marked: marked.length, judged });
  find(`${section} small`).textContent = share;
}

const tasks = [...document.querySelectorAll(".player")].flatMap((player) => {
  const seat = Number(player.getAttribute("data-seat"));
  const name = player.matches("[data-yours]") ? null : player.querySelector("bdi")?.textContent;
  /** @type {Map<number, SeatFindings>} */
  const found = new Map();
  return numbers.map((deal) => ({
    deal,
    seat,
    name,
    onFindings: (/** @type {SeatFindings} */ findings) => draw(seat, found.set(deal, findings)),
  }));
});

judgeAll(tasks, () =>
  ngettext(
    "{count} deal judged, on what each player could know.",
    "{count} deals judged, on what each player could know.",
    numbers.length,
  ),
);
