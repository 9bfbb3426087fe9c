// The one line that says what the table is waiting for.

import { asObject } from "../../cards.js";
import { find } from "../../dom.js";
import { _ } from "../../words.js";
import { isYourTurn } from "../changes.js";
import { turnReport } from "../phrases.js";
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
  const tone = isYourTurn(deal) ? "yours" : "waiting";
  return [tone, warmingReport(table, state) ?? turnReport(state, deal)];
}

/** @type {View} */
export function drawPrompt(table, state) {
  const line = find("#prompt");
  if (state.deal) [line.dataset.tone, line.textContent] = prompt(table, state, state.deal);
}
