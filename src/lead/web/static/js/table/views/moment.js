// The two turning points of a deal: the call, and the partner's unmasking.

import { card, words } from "../../cards.js";
import { el, find } from "../../dom.js";
import { capital, partnerReport, who } from "../phrases.js";

/** @import { View } from "../controller.js" */

const SHOWN_MS = { slow: 4200, normal: 3200, fast: 2200 };
let timer = 0;

/** @type {View} */
export function drawMoment(_table, state, changes) {
  const { deal } = state;
  const area = find("#moment");
  if (!deal?.called) return area.replaceChildren();
  if (!changes.called && !changes.unmasked) return;
  const called = `the ${words(deal.called)}`;
  const [headline, detail] = changes.unmasked
    ? [`${partnerReport(state, deal)}!`, `${capital(called)} has fallen`]
    : deal.partner === null
      ? [
          `${who(state, deal.bidder)} called ${called}`,
          `${capital(words(deal.trumps ?? ""))} are trumps`,
        ]
      : [partnerReport(state, deal), `You hold ${called}. Only you know.`];
  const text = el("p", {}, el("b", {}, headline), " ", el("small", {}, detail));
  const kind = changes.unmasked ? "unmasking" : "call";
  area.replaceChildren(el("div", { class: `moment ${kind}` }, card(deal.called), text));
  clearTimeout(timer);
  timer = setTimeout(() => area.replaceChildren(), SHOWN_MS[state.speed]);
}
