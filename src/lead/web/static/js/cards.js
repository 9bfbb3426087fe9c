// Draws and names cards, given as move text: "AS", "TH", or "S" for a suit.

import { el, find, sprite } from "./dom.js";

/** Suits as a hand shows them: the colours alternate even in a two-colour pack. */
export const SUITS = ["S", "H", "C", "D"];
export const RANKS = [..."AKQJT98765432"];

/** @param {string} move */
export const suitOf = (move) => move.slice(-1);

/** @param {string} move */
export const rankLabel = (move) => move.slice(0, -1).replace("T", "10");

/**
 * "ace of spades" for a card, "spades" for a suit.
 * @param {string} move
 * @returns {string}
 */
export function words(move) {
  if (move.length === 1) return words(`A${move}`).replace("ace of ", "");
  return find(`#card-${move}`, SVGElement).dataset.words ?? move;
}

/**
 * Orders cards as a hand shows them.
 * @param {string} a
 * @param {string} b
 */
export function byHandOrder(a, b) {
  const suits = SUITS.indexOf(suitOf(a)) - SUITS.indexOf(suitOf(b));
  return suits || RANKS.indexOf(a.charAt(0)) - RANKS.indexOf(b.charAt(0));
}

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
