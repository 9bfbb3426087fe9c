// A plain line of chat: beside the table on a wide screen, in a dialog on a narrow one.

import { el, find, morph } from "../../dom.js";
import { shortName } from "../../names.js";
import { _ } from "../../words.js";
import { isolate } from "../phrases.js";
import { toast } from "./toast.js";

/** @import { ChatLine, TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

const dialog = find("#chat", HTMLDialogElement);
const lines = find("#chat-lines");
const note = find("#chat-note");
const form = find("#chat-form");
const field = find("#chat-text", HTMLInputElement);
/** The newest line that has been shown; null until the earlier ones have come. @type {number | null} */
let seen = null;
let drawn = "";

/** @param {ChatLine} line */
function lineView({ id, name, text }) {
  return el(
    "p",
    { class: name === null && "muted", "data-key": id },
    name !== null && [el("bdi", { class: "speaker" }, name), " "],
    el("bdi", { translate: "no" }, text),
  );
}

/**
 * The player's own lines that the server has not taken yet.
 * @param {Table} table
 * @param {TableState} state
 */
function unconfirmedLines(table, state) {
  return table.unanswered.flatMap(({ command, lastLine }) => {
    if (command.type !== "say") return [];
    // A line comes back a moment before its confirmation.
    const isBack = table.chat.some(
      ({ id, seat, text }) => id > lastLine && seat === state.you && text === command.text,
    );
    return isBack ? [] : [command.text];
  });
}

/** @param {boolean} isUnread */
function markUnread(isUnread) {
  for (const dot of document.querySelectorAll(".unread")) dot.toggleAttribute("hidden", !isUnread);
}

function scrollToNewest() {
  lines.scrollTop = lines.scrollHeight;
}

/** Whether there is a side to the table is the style sheet's decision. */
function moveToWhereItShows() {
  const side = find("#chat-side");
  const home = side.offsetWidth ? side : find("#chat .dialog-body");
  if (lines.parentElement === home) return;
  const wasInUse = dialog.open;
  home.append(lines, note, form);
  dialog.close();
  if (wasInUse) field.focus();
}

/** @param {Table} table */
export function bindChat(table) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim().replace(/\s+/g, " ");
    if (text) table.send({ type: "say", text });
    field.value = "";
    // On the button, the next letters typed would be taken as moves.
    field.focus();
  });
  table.listen((message, answered) => {
    if (message.type !== "refused" || answered?.type !== "say") return;
    field.value = `${answered.text} ${field.value}`.trimEnd();
  });
  new ResizeObserver(moveToWhereItShows).observe(find("#chat-side"));
  new ResizeObserver(() => {
    if (lines.offsetWidth) markUnread(false);
    scrollToNewest();
  }).observe(lines);
}

/** @type {View} */
export function drawChat(table, state) {
  const newest = table.chat.at(-1)?.id ?? 0;
  const unconfirmed = unconfirmedLines(table, state);
  form.hidden = !state.can.say;
  note.textContent = state.why_not.say ?? "";
  note.hidden = state.can.say;
  if (drawn === JSON.stringify([newest, unconfirmed])) return;
  drawn = JSON.stringify([newest, unconfirmed]);
  const sending = _("Sending…");
  morph(
    lines,
    !newest && !unconfirmed.length && el("p", { class: "muted" }, _("Nothing has been said yet.")),
    table.chat.map(lineView),
    unconfirmed.map((text) =>
      el(
        "p",
        { class: "unconfirmed" },
        el("bdi", { translate: "no" }, text),
        " ",
        el("small", {}, sending),
      ),
    ),
  );
  scrollToNewest();
  const news = table.chat.filter(({ id }) => seen !== null && id > seen);
  seen = newest;
  if (lines.offsetWidth) return;
  for (const { name, seat, text } of news) {
    if (name === null) toast(text);
    else if (seat !== state.you) {
      toast(_("{name}: {line}", { name: isolate(shortName(name)), line: isolate(text) }), "chat");
      markUnread(true);
    }
  }
}
