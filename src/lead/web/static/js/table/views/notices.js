// What needs the player's attention besides the cards: consent, absent players, the connection.

import { el, find, morph } from "../../dom.js";
import { showsResult } from "../changes.js";
import { requestReport, who } from "../phrases.js";
import { orderButton } from "./parts.js";
import { toast } from "./toast.js";

/** @import { RequestState, TableState } from "../../messages.js" */
/** @import { Child } from "../../dom.js" */
/** @import { Table, View } from "../controller.js" */

/**
 * @param {string} key
 * @param {string} text
 * @param {Child[]} buttons
 */
const notice = (key, text, ...buttons) =>
  el("div", { class: "ask", "data-key": key }, el("p", {}, text), buttons);

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {RequestState} request
 */
function requestNotice(table, state, request) {
  /** @type {(agree: boolean, label: string, classes?: string) => HTMLElement} */
  const answer = (agree, label, classes) =>
    orderButton(table, { type: "answer", request: request.id, agree }, label, classes);
  const buttons = request.can_answer
    ? [answer(false, "Refuse"), answer(true, "Agree", "small primary")]
    : [request.yours && answer(false, "Withdraw")];
  return notice(`request ${request.id}`, requestReport(state, request), ...buttons);
}

/**
 * Offers a bot for whoever holds the table up.
 * @param {Table} table
 * @param {TableState} state
 */
function absenceNotices(table, state) {
  return state.seats.map((player, seat) => {
    const awaited = showsResult(state.deal)
      ? player.present && !player.ready
      : seat === state.deal?.turn && !state.deal.collecting;
    if (!awaited || !player.can_hand_to_bot || seat === state.you) return null;
    const text = `${who(state, seat)} ${player.present ? "has not moved for a while" : "is away"}`;
    return notice(
      `absent ${seat}`,
      text,
      orderButton(table, { type: "hand_to_bot", seat }, "Let a bot play"),
    );
  });
}

/** @param {Table} table */
export function bindNotices(table) {
  let lastWord = "";
  table.listen((message) => {
    if (message.type === "closing") lastWord = message.reason;
    if (message.type !== "refused") return;
    if (message.cause === "illegal") table.object(message.reason);
    else toast(message.reason, "refusal");
  });
  table.onConnection = () => {
    find("#table").dataset.connection = table.connection;
    const home = el("a", { class: "button small", href: `${table.base}/` }, "Home");
    morph(
      find("#connection"),
      table.connection === "offline" && notice("offline", "Offline. Reconnecting…"),
      table.connection === "closed" && notice("closed", lastWord, home),
    );
  };
}

/** @type {View} */
export function drawNotices(table, state) {
  const takeBack = orderButton(table, { type: "take_back" }, "Take my seat back", "small primary");
  morph(
    find("#asks"),
    state.requests.map((request) => requestNotice(table, state, request)),
    absenceNotices(table, state),
    state.can.take_back && !state.solo && notice("stand-in", "A bot is playing for you", takeBack),
  );
}
