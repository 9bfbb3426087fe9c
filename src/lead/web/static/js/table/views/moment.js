// The two turning points of a deal: the call, and the partner's unmasking.

import { asObject, card, words } from "../../cards.js";
import { el, find } from "../../dom.js";
import { _ } from "../../words.js";
import { moveReport, partnerReport, who } from "../phrases.js";

/** @import { View } from "../controller.js" */

const SHOWN_MS = { slow: 4200, normal: 3200, fast: 2200 };
let timer = 0;

/** @type {View} */
export function drawMoment(_table, state, changes) {
  const { deal } = state;
  const area = find("#moment");
  if (!deal?.called || changes.undone) return area.replaceChildren();
  if (!changes.called && !changes.unmasked) return;
  let headline = moveReport(who(state, deal.bidder), { move: deal.called, phase: "call" });
  let detail = _("Trumps are {suit}", { suit: words(deal.trumps ?? "") });
  if (changes.unmasked) {
    headline = partnerReport(state, deal);
    detail = _("The called card has fallen");
  } else if (changes.madePartner) {
    headline = partnerReport(state, deal);
    detail = _("You hold {card}. Only you know.", { card: asObject(deal.called) });
  } else if (!state.terms.partner_counts) detail = _("No score depends on the call");
  const text = el("p", {}, el("b", {}, headline), " ", el("small", {}, detail));
  const kind = changes.unmasked ? "unmasking" : "call";
  area.replaceChildren(el("div", { class: `moment ${kind}` }, card(deal.called), text));
  clearTimeout(timer);
  timer = setTimeout(() => area.replaceChildren(), SHOWN_MS[state.speed]);
}
