// A page that meets a newer server reloads itself, and takes along what has not been said yet.

import { openDialog } from "../dialogs.js";

/** @import { Table, Unanswered } from "./controller.js" */
/** @typedef {{path: string, unanswered: Unanswered[], typed: string[], chatting: boolean}} Carried */

const RELOADED_FOR = "lead-reloaded-for";
const CARRIED = "lead-carried";

const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
  document.querySelectorAll("#chat-text, #sit input, #naming input")
);

/**
 * Only once for each build: if a cache brings the old page back, the player is told instead.
 * @param {Table} table
 * @param {string} build
 */
function reloadFor(table, build) {
  if (sessionStorage.getItem(RELOADED_FOR) === build) return;
  const typed = [...fields].map((field) => field.value);
  const chatting = document.querySelector("#chat[open]") !== null;
  const carried = { path: table.path, unanswered: table.unanswered, typed, chatting };
  sessionStorage.setItem(CARRIED, JSON.stringify(carried));
  sessionStorage.setItem(RELOADED_FOR, build);
  location.reload();
}

/** @param {Table} table */
export function bindUpdating(table) {
  /** @type {Carried | null} */
  let carried = null;
  try {
    carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "null");
    sessionStorage.removeItem(CARRIED);
  } catch {
    // With storage forbidden nothing could stop a loop of reloads, so the player is told instead.
    return;
  }
  table.listen((message) => {
    if (message.type === "closing" && message.build) reloadFor(table, message.build);
  });
  if (carried?.path !== table.path) return;
  for (const [index, field] of fields.entries()) field.value = carried.typed[index] ?? "";
  for (const each of carried.unanswered) table.resend(each);
  if (carried.chatting) openDialog("chat");
}
