// What needs the player's attention besides the cards: consent, absent players, the connection.

import { closeDialogs } from "../../dialogs.js";
import { el, find, morph } from "../../dom.js";
import { _ } from "../../words.js";
import { showsResult } from "../changes.js";
import { requestReport, who } from "../phrases.js";
import { askOwnName, lacksName } from "./naming.js";
import { button, orderButton } from "./parts.js";
import { toast } from "./toast.js";

/** @import { Closing, RequestState, TableState } from "../../messages.js" */
/** @import { Child } from "../../dom.js" */
/** @import { Order, Table, View } from "../controller.js" */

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
  /** @type {(agree: boolean) => Order} */
  const answer = (agree) => ({ type: "answer", request: request.id, agree });
  const agree = orderButton(table, answer(true), _("Agree"), "small primary");
  if (!request.can_agree) agree.onclick = () => askOwnName(table, () => table.send(answer(true)));
  const buttons = request.can_answer
    ? [orderButton(table, answer(false), _("Refuse")), agree]
    : [request.yours && orderButton(table, answer(false), _("Withdraw"))];
  return notice(`request ${request.id}`, requestReport(state, request), ...buttons);
}

let hasAskedToReturn = false;

/**
 * For a device that came by the host's invitation during this deal. It asks once by itself.
 * @param {Table} table
 * @param {TableState} state
 */
function returnNotice(table, state) {
  if (state.returning_to === null || state.requests.some(({ yours }) => yours)) return null;
  if (!state.can.ask_return) return notice("return", state.why_not.ask_return ?? "");
  if (!hasAskedToReturn) queueMicrotask(() => table.send({ type: "return" }));
  hasAskedToReturn = true;
  return notice(
    "return",
    _("You get your cards back when the table agrees, or when this deal ends"),
    orderButton(table, { type: "return" }, _("Ask again")),
  );
}

/**
 * Offers a bot for whoever holds the table up.
 * @param {Table} table
 * @param {TableState} state
 * @param {boolean} areShutOut
 */
function absenceNotices(table, state, areShutOut) {
  // The next deal soon comes by itself without somebody who has gone.
  const absenceMatters = !areShutOut && (!showsResult(state.deal) || state.requests.length > 0);
  return state.seats.map(({ awaited, can_hand_to_bot, present }, seat) => {
    const name = who(state, seat);
    if (!name || !awaited || !can_hand_to_bot || !(present || absenceMatters)) return null;
    return notice(
      `absent ${seat}`,
      present ? _("{name} has not moved for a while", { name }) : _("{name} is away", { name }),
      orderButton(table, { type: "hand_to_bot", seat }, _("Let a bot play")),
    );
  });
}

/**
 * @param {Table} table
 * @param {Closing | null} closing
 */
function connectionNotice({ connection, base }, closing) {
  if (connection === "offline") return notice(connection, _("Offline. Reconnecting…"));
  if (connection === "blocked") {
    const advice = _(
      "Lead answers, but its live connection does not get through. Turn off iCloud Private Relay or a VPN, or try another browser or network.",
    );
    return notice(connection, advice);
  }
  if (connection !== "closed" || !closing) return null;
  const home = el("a", { class: "button small", href: `${base}/` }, _("Home"));
  const reload = button(_("Reload"), () => location.reload());
  return notice(connection, closing.reason, closing.build ? reload : home);
}

/** @param {Table} table */
export function bindNotices(table) {
  /** @type {Closing | null} */
  let closing = null;
  table.listen((message, answered) => {
    if (message.type === "closing") closing = message;
    if (message.type !== "refused") return;
    if (answered?.type === "play" && !showsResult(table.state?.deal)) table.object(message.reason);
    else toast(message.reason, "refusal");
  });
  table.onConnection = () => {
    find("#table").dataset.connection = table.connection;
    morph(find("#connection"), connectionNotice(table, closing));
    if (table.connection === "closed") closeDialogs();
    table.redraw();
  };
}

/** @type {View} */
export function drawNotices(table, state) {
  const isOpen = table.connection !== "closed";
  const areShutOut = isOpen && !state.solo && Boolean(table.invitation?.was_shared);
  find("#watching button").hidden = state.returning_to !== null;
  find("#sharing-off").hidden = !areShutOut;
  const takeBack = orderButton(
    table,
    { type: "take_back" },
    _("Take my seat back"),
    "small primary",
  );
  const naming = button(_("Give my name"), () => askOwnName(table), "small primary");
  const isSeen = state.watchers > 0 && !state.requests.length;
  const notices = [
    ...state.requests.map((request) => requestNotice(table, state, request)),
    isOpen && returnNotice(table, state),
    ...absenceNotices(table, state, areShutOut),
    state.can.take_back &&
      !state.solo &&
      notice("stand-in", _("A bot is playing for you"), takeBack),
    (isSeen || !state.solo) &&
      lacksName(state) &&
      notice("name", _("You have company, but no name yet"), naming),
  ];
  morph(find("#asks"), isOpen && notices);
}
