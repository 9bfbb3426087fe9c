// A plain line of chat: beside the table on a wide screen, in a dialog on a narrow one.

import { el, find, morph } from "../../dom.js";
import { isolate } from "../phrases.js";
import { toast } from "./toast.js";

/** @import { ChatLine } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

const lines = find("#chat-lines");
const unread = find("#chat-unread");
const form = find("#chat-form");
/** The newest line that has been shown; null until the earlier ones have come. @type {number | null} */
let seen = null;

/** @param {ChatLine} line */
function lineView({ id, name, text }) {
  return el(
    "p",
    { class: name === null && "muted", "data-key": id },
    name !== null && [el("bdi", { class: "speaker" }, name), " "],
    el("bdi", {}, text),
  );
}

function scrollToNewest() {
  lines.scrollTop = lines.scrollHeight;
}

/** @param {Table} table */
export function bindChat(table) {
  const field = find("#chat-text", HTMLInputElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) table.send({ type: "say", text: field.value });
    field.value = "";
  });
  table.listen((message, answered) => {
    if (message.type === "refused" && answered?.type === "say") field.value ||= answered.text;
  });
  // Whether there is a side to the table is the style sheet's decision.
  const side = find("#chat-side");
  new ResizeObserver(() => {
    const home = side.offsetWidth ? side : find("#chat .dialog-body");
    if (lines.parentElement !== home) home.append(lines, form);
  }).observe(side);
  new ResizeObserver(() => {
    if (lines.offsetWidth) unread.hidden = true;
    scrollToNewest();
  }).observe(lines);
}

/** @type {View} */
export function drawChat(table, state) {
  form.hidden = !state.can.say;
  const newest = table.chat.at(-1)?.id ?? -1;
  if (newest === seen) return;
  morph(lines, table.chat.map(lineView));
  scrollToNewest();
  const news = table.chat.filter(({ id }) => seen !== null && id > seen);
  seen = newest;
  if (lines.offsetWidth) return;
  for (const { name, seat, text } of news) {
    if (name === null) toast(text);
    else if (seat !== state.you) {
      toast(`${isolate(name)}: ${isolate(text)}`);
      unread.hidden = false;
    }
  }
}
