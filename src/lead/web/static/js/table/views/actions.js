// The buttons beside the player's own seat.

import { openDialog } from "../../dialogs.js";
import { el, find, icon, morph } from "../../dom.js";

/** @import { View } from "../controller.js" */

/**
 * @param {{label: string, picture: string, key: string, enabled: boolean, run: () => void}} action
 */
function actionButton({ label, picture, key, enabled, run }) {
  const attributes = {
    type: "button",
    class: "action",
    "aria-keyshortcuts": key,
    "aria-disabled": !enabled,
    "data-key": key,
    onclick: () => enabled && run(),
  };
  return el("button", attributes, icon(picture), el("span", {}, label));
}

/** @type {View} */
export function drawActions(table, { can, deal, you, solo, hints_allowed }) {
  const seated = you !== null;
  const undo = actionButton({
    label: "Undo",
    picture: "undo",
    key: "u",
    enabled: can.undo,
    run: () => table.send({ type: "undo" }),
  });
  const lastTrick = actionButton({
    label: "Last trick",
    picture: "trick",
    key: "l",
    enabled: Boolean(deal?.past_tricks.length),
    run: () => openDialog("past-tricks"),
  });
  const hint = actionButton({
    label: table.waitingFor("hint") ? "Thinking" : "Hint",
    picture: "hint",
    key: "h",
    enabled: can.hint,
    run: () => (table.hint ? openDialog("hint") : table.send({ type: "hint" })),
  });
  const playOut = actionButton({
    label: can.take_back ? "Take back" : "Play out",
    picture: can.take_back ? "stop" : "forward",
    key: "o",
    enabled: can.take_back || can.play_out,
    run: () => table.send({ type: can.take_back ? "take_back" : "play_out" }),
  });
  morph(find("#actions-before"), seated && undo, lastTrick);
  morph(
    find("#actions-after"),
    seated && (solo || hints_allowed) && hint,
    seated && solo && playOut,
  );
}
