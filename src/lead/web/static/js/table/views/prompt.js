// The one line that says what the table is waiting for.

import { words } from "../../cards.js";
import { find } from "../../dom.js";
import { isYourTurn } from "../changes.js";
import { turnReport } from "../phrases.js";
import { warmingReport } from "./warming.js";

/** @import { View } from "../controller.js" */

/** @type {View} */
export function drawPrompt(table, state) {
  const { deal } = state;
  if (!deal) return;
  const prompt = find("#prompt");
  const lifted = deal.phase === "play" && table.selected;
  prompt.textContent =
    table.objection ??
    warmingReport(table, state) ??
    (lifted ? `Tap again to play the ${words(lifted)}` : turnReport(state, deal));
  const tone = isYourTurn(deal) ? "yours" : "waiting";
  prompt.dataset.tone = table.objection ? "objection" : lifted ? "lifted" : tone;
}
