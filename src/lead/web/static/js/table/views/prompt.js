// The one line that says what the table is waiting for, and the offer to claim.

import { asObject } from "../../cards.js";
import { find, morph } from "../../dom.js";
import { _, ngettext } from "../../words.js";
import { waitsForYou } from "../changes.js";
import { turnReport } from "../phrases.js";
import { orderButton } from "./parts.js";
import { warmingReport } from "./warming.js";

/** @import { DealState, TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {DealState} deal
 * @returns {[tone: string, text: string]}
 */
function prompt(table, state, deal) {
  if (table.objection) return ["objection", table.objection];
  if (table.unconfirmedMove) {
    const isOnline = table.connection === "online";
    return ["sending", isOnline ? _("Sending…") : _("Your move is sent once you are back online")];
  }
  if (deal.phase === "play" && table.selected) {
    return ["lifted", _("Tap again to play {card}", { card: asObject(table.selected) })];
  }
  const tone = waitsForYou(deal) ? "yours" : "waiting";
  return [tone, warmingReport(table, state) ?? turnReport(state, deal)];
}

/**
 * @param {Table} table
 * @param {number} count
 */
function claimButton(table, count) {
  const label = ngettext("Claim the last {count} trick", "Claim the last {count} tricks", count);
  const claim = orderButton(table, { type: "claim_tricks" }, label);
  claim.setAttribute("aria-keyshortcuts", "a");
  return claim;
}

/** @type {View} */
export function drawPrompt(table, state) {
  const line = find("#prompt");
  if (state.deal) [line.dataset.tone, line.textContent] = prompt(table, state, state.deal);
  const mayClaim = state.can.claim_tricks && !table.unconfirmedMove;
  morph(find("#claim"), mayClaim && claimButton(table, state.deal?.hand.length ?? 0));
}
