// The bid, trumps and the called card, always in sight.

import { chip } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { _, pgettext } from "../../words.js";

/** @import { View } from "../controller.js" */

/**
 * @param {string} name
 * @param {string} label
 * @param {Node | number | null | undefined | false | ""} value
 * @param {Node | undefined | false | ""} [unconfirmed]
 */
function term(name, label, value, unconfirmed) {
  const blank = el("span", { class: "blank", role: "img", "aria-label": _("not yet") });
  const shown = value || unconfirmed;
  const attributes = { class: !value && shown ? "unconfirmed" : null, "data-key": Boolean(shown) };
  return el(
    "div",
    { "data-term": name },
    el("dt", {}, label),
    el("dd", attributes, shown || blank),
  );
}

/** @type {View} */
export function drawContract({ unconfirmedMove: sent }, { deal }) {
  const { bid, trumps, called, phase } = deal ?? {};
  morph(
    find("#contract"),
    term("bid", pgettext("term", "Bid"), bid),
    term(
      "trumps",
      pgettext("term", "Trumps"),
      trumps && chip(trumps),
      phase === "trumps" && sent && chip(sent),
    ),
    term(
      "called",
      pgettext("term", "Called"),
      called && chip(called),
      phase === "call" && sent && chip(sent),
    ),
  );
}
