// Draws and names cards, given as move text: "AS", "TH", or "S" for a suit.

import { el, find, sprite } from "./dom.js";

/** Suits as a hand shows them: the colours alternate even in a two-colour pack. */
export const SUITS = ["S", "H", "C", "D"];
export const RANKS = [..."AKQJT98765432"];

/** @param {string} move */
export const suitOf = (move) => move.slice(-1);

/** @param {string} move */
export const rankLabel = (move) => move.slice(0, -1).replace("T", "10");

/** @param {string} move */
const drawing = (move) => find(move.length === 1 ? `#pip-${move}` : `#card-${move}`, SVGElement);

/**
 * "ace of spades" for a card, "spades" for a suit.
 * @param {string} move
 */
export const words = (move) => drawing(move).dataset.words ?? move;

/**
 * "the ace of spades", only as what somebody plays, calls or holds.
 * @param {string} card
 */
export const asObject = (card) => drawing(card).dataset.object ?? card;

/**
 * A whole card. Its width is the CSS variable --card.
 * @param {string} move
 */
export function card(move) {
  const face = sprite(`card-${move}`, `card suit-${suitOf(move)}`, "0 0 100 140");
  face.removeAttribute("aria-hidden");
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", words(move));
  return face;
}

export const cardBack = () => sprite("card-back", "card card-back", "0 0 100 140");

/** @param {string} suit */
export const pip = (suit) => sprite(`pip-${suit}`, "pip", "-10 -10 20 20");

/**
 * A card or a suit small enough for a line of text.
 * @param {string} move
 */
export function chip(move) {
  const suit = suitOf(move);
  const attributes = { class: `chip suit-${suit}`, role: "img", "aria-label": words(move) };
  return el("span", attributes, rankLabel(move), pip(suit));
}
