// The buttons beside the player's own seat.

import { openDialog } from "../../dialogs.js";
import { el, find, icon, morph } from "../../dom.js";
import { _ } from "../../words.js";

/** @import { Table, View } from "../controller.js" */

/**
 * Dimmed if there is an `objection`, which a tap then shows.
 * @param {Table} table
 * @param {{label: string, picture: string, key: string, objection: string | null, sent?: unknown, run: () => void}} action
 */
function actionButton(table, { label, picture, key, objection, sent, run }) {
  const attributes = {
    type: "button",
    class: sent ? "action unconfirmed" : "action",
    "aria-keyshortcuts": key,
    "aria-disabled": objection !== null,
    "data-key": key,
    onclick: () => (objection === null ? run() : table.object(objection)),
  };
  return el("button", attributes, icon(picture), el("span", {}, label));
}

/** @type {View} */
export function drawActions(table, { can, why_not, deal, you, solo, hints_allowed }) {
  const seated = you !== null;
  const undo = actionButton(table, {
    label: _("Undo"),
    picture: "undo",
    key: "u",
    objection: why_not.undo,
    sent: table.waitingFor("undo"),
    run: () => table.send({ type: "undo" }),
  });
  const lastTrick = actionButton(table, {
    label: _("Last trick"),
    picture: "trick",
    key: "l",
    objection: deal?.past_tricks.length ? null : _("No trick has been taken yet."),
    run: () => openDialog("past-tricks"),
  });
  const hint = actionButton(table, {
    label: table.waitingFor("hint") ? _("Thinking") : _("Hint"),
    picture: "hint",
    key: "h",
    objection: why_not.hint,
    run: () => (table.hint ? openDialog("hint") : table.send({ type: "hint" })),
  });
  const playOut = actionButton(table, {
    label: can.take_back ? _("Take back") : _("Play out"),
    picture: can.take_back ? "stop" : "forward",
    key: "o",
    objection: can.take_back ? null : why_not.play_out,
    sent: table.waitingFor("play_out") ?? table.waitingFor("take_back"),
    run: () => table.send({ type: can.take_back ? "take_back" : "play_out" }),
  });
  morph(find("#actions-before"), seated && undo, lastTrick);
  morph(
    find("#actions-after"),
    seated && (solo || hints_allowed) && hint,
    seated && solo && playOut,
  );
}
