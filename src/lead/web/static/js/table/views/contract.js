// The bid, trumps and the called card, always in sight.

import { chip } from "../../cards.js";
import { el, find, morph } from "../../dom.js";

/** @import { View } from "../controller.js" */

/**
 * @param {string} label
 * @param {Node | number | null | undefined | ""} value
 */
function term(label, value) {
  const blank = el("span", { class: "blank", role: "img", "aria-label": "not yet" });
  return el(
    "div",
    { "data-term": label.toLowerCase() },
    el("dt", {}, label),
    el("dd", { "data-key": Boolean(value) }, value || blank),
  );
}

/** @type {View} */
export function drawContract(_table, { deal }) {
  morph(
    find("#contract"),
    term("Bid", deal?.bid),
    term("Trumps", deal?.trumps && chip(deal.trumps)),
    term("Called", deal?.called && chip(deal.called)),
  );
}
