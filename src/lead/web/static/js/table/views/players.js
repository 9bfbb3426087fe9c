// Who sits where, and what can be done about it: in the lobby, and later in a dialog.

import { el, find, morph } from "../../dom.js";
import { _, ngettext, pgettext } from "../../words.js";
import { askName, askOwnName } from "./naming.js";
import { assistedTag, avatar, button, orderButton, seatName } from "./parts.js";

/** @import { SeatState, TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/**
 * @param {TableState} state
 * @param {SeatState} player
 * @param {number} seat
 */
function standing(state, player, seat) {
  if (player.kind === "empty") return _("A bot plays here if nobody comes");
  if (player.kind === "bot") return find("#table").dataset.botLabel;
  const notes = [
    seat === state.you && pgettext("seat", "you"),
    seat === state.host && pgettext("seat", "host"),
    player.bot ? _("a bot stands in") : !player.present && pgettext("seat", "away"),
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {SeatState} player
 * @param {number} seat
 */
function seatButtons(table, state, player, seat) {
  const yours = seat === state.you;
  const rename = button(player.named ? _("Rename") : _("Give my name"), () => askOwnName(table));
  const label = player.kind === "bot" ? _("Take this seat") : _("This is my seat");
  const suggestion = player.kind === "person" && player.named && player.name;
  const claim = button(label, () =>
    askName(label, suggestion, (name) => ({ type: "claim", seat, name })),
  );
  rename.dataset.order = "rename";
  claim.dataset.order = "claim";
  return [
    yours && state.can.rename && rename,
    player.can_vacate &&
      orderButton(table, { type: "vacate", seat }, yours ? _("Stand up") : _("Remove")),
    player.can_hand_to_bot &&
      orderButton(table, { type: "hand_to_bot", seat }, _("Let a bot play")),
    yours && state.can.take_back && orderButton(table, { type: "take_back" }, _("Take back")),
    player.can_claim && claim,
  ];
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
export function playerRows(table, state) {
  return state.seats.map((player, seat) =>
    el(
      "li",
      { "data-seat": seat },
      avatar(player, seat),
      el(
        "p",
        {},
        player.kind === "empty"
          ? el("span", { class: "name" }, _("Open seat"))
          : seatName(state, seat),
        el("small", {}, standing(state, player, seat), " ", assistedTag(player)),
      ),
      el("div", { class: "row" }, seatButtons(table, state, player, seat)),
    ),
  );
}

/** @type {View} */
export function drawPlayers(table, state) {
  const { seats, watchers } = state;
  morph(find("#players-list"), state.deal && playerRows(table, state));
  const reasons = new Set(seats.flatMap(({ why_no_claim }) => why_no_claim ?? []));
  find("#players-note").textContent = [...reasons].join(" ");
  find("#players-note").hidden = !reasons.size;
  find("#watchers").textContent = watchers
    ? ngettext(
        "{count} watcher, who can see no hands",
        "{count} watchers, who can see no hands",
        watchers,
      )
    : "";
}
