// Cards in flight. The page is always already in its new state; these only show the way there.

import { cardBack } from "../cards.js";
import { el, find } from "../dom.js";

/** @import { TableState } from "../messages.js" */

const FLIGHT_MS = { slow: 420, normal: 300, fast: 190 };
const EASING = "cubic-bezier(.2, .7, .3, 1)";
const DEALT_ROUNDS = 5;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const isStill = () => reducedMotion.matches || document.hidden;

/** @param {number | null} seat */
export const seatElement = (seat) => document.querySelector(`.seat[data-seat="${seat}"] .plate`);

/**
 * The translation that would lay `element` over `other`.
 * @param {Element} element
 * @param {Element} other
 */
function towards(element, other) {
  const [from, to] = [element.getBoundingClientRect(), other.getBoundingClientRect()];
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {TableState} state
 * @param {Element | null} element
 * @param {Element | null} origin
 * @param {number} delay in flights
 */
export function flyIn(state, element, origin, delay = 0) {
  if (isStill() || !element || !origin) return;
  const duration = FLIGHT_MS[state.speed];
  const isCard = origin.matches(".held");
  const transform = `${towards(element, origin)} scale(${isCard ? 1.1 : 0.5})`;
  element.animate(
    [
      { transform, opacity: isCard ? 1 : 0, offset: 0 },
      { opacity: 1, offset: 0.4 },
    ],
    {
      duration,
      delay: delay * duration,
      easing: EASING,
      fill: "backwards",
    },
  );
}

/**
 * Flies `element` from where it lies on the felt to a seat, and removes it.
 * @param {TableState} state
 * @param {Element} element
 * @param {number | null} seat
 * @param {number} delay in flights
 */
export function flyAway(state, element, seat, delay = 0) {
  const target = seatElement(seat);
  if (isStill() || !target) return;
  find("#flights").append(element);
  const duration = FLIGHT_MS[state.speed] * 1.4;
  const transform = `${towards(element, target)} scale(.35)`;
  const flight = element.animate(
    [
      { opacity: 1, offset: 0.7 },
      { transform, opacity: 0 },
    ],
    {
      duration,
      delay: delay * duration,
      easing: "ease-in-out",
    },
  );
  flight.onfinish = flight.oncancel = () => element.remove();
}

/** @param {TableState} state */
export function animateDeal(state) {
  const players = state.terms.rules.players;
  for (let count = 0; count < DEALT_ROUNDS * players; count++) {
    const seat = count % players;
    if (seat === state.you) continue;
    flyAway(state, el("div", { class: "played" }, cardBack()), seat, (count / players) * 0.35);
  }
  const held = document.querySelectorAll("#hand .held");
  for (const [index, card] of held.entries()) {
    flyIn(state, card, find("#trick"), (index / held.length) * 2.2);
  }
}
