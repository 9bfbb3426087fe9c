// Wires the review of a deal together.

import { find } from "../dom.js";
import { settings } from "../settings.js";
import { _, ngettext } from "../words.js";
import { drawCaption, report } from "./caption.js";
import { drawFelt } from "./felt.js";
import { judgeAll } from "./judging.js";
import { drawMarks, drawMoves } from "./moves.js";
import { drawOpenCards, showOpenCards } from "./open-cards.js";
import { Walk } from "./walk.js";

/** @import { SeatFindings, Replay } from "../messages.js" */

// Safari refuses a page that rewrites its address too often, as dragging the slider would.
const ADDRESS_DELAY_MS = 350;

const root = find("#review");
const slider = find("#position", HTMLInputElement);
/** @type {Replay} */
const replay = JSON.parse(root.dataset.replay ?? "");
const walk = new Walk(replay, moved);
let addressTimer = 0;

function moved() {
  draw();
  prepareSecondTry();
  if (document.activeElement?.closest("#moves")) find("#moves [tabindex='0']").focus();
  clearTimeout(addressTimer);
  const address = `#move=${walk.position}`;
  addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
}

function draw() {
  for (const view of [drawFelt, drawCaption, drawMarks, drawMoves, drawOpenCards]) view(walk);
  root.dataset.position = slider.value = String(walk.position);
  slider.style.setProperty("--at", String(walk.position / walk.end));
  find("#previous").ariaDisabled = String(walk.position === 0);
  find("#next").ariaDisabled = String(walk.isOver);
  find("#next-mark").ariaDisabled = String(!walk.marks.size);
}

function prepareSecondTry() {
  const { step, mark, given } = walk;
  find("#retry [name=given]", HTMLInputElement).value = String(given);
  const move = step && given && report(walk, step);
  find("#retry-point").textContent = move
    ? _("The cards go back to just before this move: {move}.", { move })
    : _("The same cards are dealt again, and the auction starts afresh.");
  const seat = (mark ? step?.seat : (replay.subject ?? step?.seat)) ?? 0;
  find(`#retry [name=seat][value="${seat}"]`, HTMLInputElement).checked = true;
}

function followAddress() {
  walk.go(Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

/** @param {KeyboardEvent} event */
function actionFor({ key, shiftKey, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return null;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const direction = key === "ArrowLeft" ? -1 : 1;
    return () => (shiftKey ? walk.leap(direction) : walk.go(walk.position + direction));
  }
  if (key === "Home" || key === "End") return () => walk.go(key === "Home" ? 0 : walk.end);
  return key.toLowerCase() === "m" && settings.letterKeys ? () => walk.goToNextMark() : null;
}

/** @param {number} seat */
const taskFor = (seat) => ({
  deal: Number(root.dataset.deal),
  seat,
  name: seat === replay.you ? null : walk.name(seat),
  onFindings: (/** @type {SeatFindings} */ { judged, mistakes }) => {
    walk.judged.set(seat, judged);
    for (const mistake of mistakes) walk.marks.set(mistake.index + 1, mistake);
    draw();
  },
});

find("#previous").onclick = () => walk.go(walk.position - 1);
find("#next").onclick = () => walk.go(walk.position + 1);
find("#next-mark").onclick = () => walk.goToNextMark();
find("#way-back", HTMLAnchorElement).onclick = ({ currentTarget }) => {
  // The table opened this tab beside itself, and is still there.
  if (history.length === 1 && document.referrer === String(currentTarget)) window.close();
};
slider.oninput = () => walk.go(slider.valueAsNumber);
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (action) event.preventDefault();
  action?.();
});
followAddress();
showOpenCards(walk);

// Whoever's move was asked for comes first, and then the one whose play it is.
const seats = new Set([walk.step?.seat, replay.subject, ...replay.names.keys()]);
judgeAll([...seats].filter((seat) => typeof seat === "number").map(taskFor), () => {
  walk.isJudged = true;
  draw();
  if (!walk.marks.size) return _("No decision marked");
  return ngettext("{count} decision marked", "{count} decisions marked", walk.marks.size);
});
