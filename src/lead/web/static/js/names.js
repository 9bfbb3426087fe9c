// Players' names where there may be no room for all of one. templates/names.html draws the same tag.

import { el } from "./dom.js";

/** Names that share fewer letters than this differ before any cut. */
const FEWEST_ALIKE = 3;
const MOST_IN_A_SENTENCE = 14;
const KEPT_AT_THE_END = 4;

const segmenter = new Intl.Segmenter();

/** @param {string} name */
const lettersOf = (name) => Array.from(segmenter.segment(name), ({ segment }) => segment);

/**
 * A name that is cut to fit. One that starts like another of `names` is cut in the part that they
 * share, so that Christina and Christopher become "Ch…ina" and "C…opher".
 * @param {string} name
 * @param {string[]} names
 */
export function nameTag(name, names) {
  const others = names.filter((other) => other !== name);
  const shared = lettersOf(name)
    .map((_, length, letters) => letters.slice(0, length).join(""))
    .slice(FEWEST_ALIKE)
    .findLast((start) => others.some((other) => other.startsWith(start)));
  if (!shared) return el("bdi", { class: "name", title: name }, name);
  const parts = [shared, name.slice(shared.length)].map((part) => el("span", {}, part));
  return el("bdi", { class: "name alike", title: name, role: "img", "aria-label": name }, parts);
}

/**
 * For a sentence on the felt, which a long name would make cover the cards.
 * @param {string} name
 */
export function shortName(name) {
  const letters = lettersOf(name);
  if (letters.length <= MOST_IN_A_SENTENCE) return name;
  const start = letters.slice(0, MOST_IN_A_SENTENCE - KEPT_AT_THE_END - 1);
  return [...start, "…", ...letters.slice(-KEPT_AT_THE_END)].join("");
}
