// Marks texts for translation and translates them, as lead/phrases.py does on the server.
// The catalogue is found by reading this source, so the text must be a plain string, and one call
// must not stand inside another's brackets.

/** @typedef {Record<string, string | number>} Facts */
/** @typedef {{form: (count: number) => number, texts: Record<string, string[]>}} Catalogue */

/** A page in another language loads this first. @type {Catalogue} */
const catalogue = Reflect.get(globalThis, "catalogue") ?? { form: () => 0, texts: {} };

/** @param {number} value */
export const number = (value) => value.toLocaleString(document.documentElement.lang);

/**
 * A text with elements in it, such as a card: `fill(_("{name} led {card}"), { name, card })`.
 * @template T
 * @param {string} text
 * @param {Record<string, T | string | number>} facts
 * @returns {(T | string)[]}
 */
export function fill(text, facts) {
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const fact = index % 2 ? (facts[piece] ?? `{${piece}}`) : piece;
    return typeof fact === "number" ? number(fact) : fact;
  });
}

/**
 * @param {string} text
 * @param {Facts} facts
 */
export const _ = (text, facts = {}) => fill(catalogue.texts[text]?.[0] || text, facts).join("");

/**
 * The number is the fact `count`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Facts} facts
 */
export function ngettext(singular, plural, count, facts = {}) {
  const translated = catalogue.texts[singular]?.[catalogue.form(Math.abs(count))];
  return fill(translated || (count === 1 ? singular : plural), { ...facts, count }).join("");
}

/**
 * For a word with two meanings, which `context` tells apart for a translator.
 * @param {string} context
 * @param {string} text
 * @param {Facts} facts
 */
export function pgettext(context, text, facts = {}) {
  return fill(catalogue.texts[`${context}\u0004${text}`]?.[0] || text, facts).join("");
}

/**
 * "Ann, Bo and Cy".
 * @param {string[]} items
 */
export function listed([first = "", ...others]) {
  const last = others.pop();
  let earlier = first;
  for (const next of others) earlier = pgettext("list", "{earlier}, {next}", { earlier, next });
  return last === undefined ? earlier : pgettext("list", "{earlier} and {last}", { earlier, last });
}
