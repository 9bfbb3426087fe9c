// The players round the table, clockwise from the viewer at the bottom.

import { cardBack } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { _, ngettext, pgettext } from "../../words.js";
import { score } from "../phrases.js";
import { avatar, seatName, tag } from "./parts.js";

/** @import { DealState, SeatState, TableState } from "../../messages.js" */
/** @import { View } from "../controller.js" */

/** @type {Record<number, string[]>} */
const PLACES = {
  3: ["bottom", "left high", "right high"],
  4: ["bottom", "left", "top", "right"],
  5: ["bottom", "left low", "left high", "right high", "right low"],
  6: ["bottom", "left low", "left high", "top", "right high", "right low"],
};
const FANNED_CARDS = 7;

/**
 * @param {TableState} state
 * @param {number} seat
 */
export function placeOf(state, seat) {
  const { players } = state.terms.rules;
  return PLACES[players]?.[(seat - (state.you ?? 0) + players) % players];
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 * @param {number} seat
 */
function role(state, deal, seat) {
  if (deal.phase === "auction") return null;
  if (seat === deal.bidder) {
    const facts = { tricks: deal.counted ?? 0, bid: deal.bid ?? 0 };
    const counts = deal.trick && deal.counted !== null;
    return tag(counts ? _("Bidder {tricks}/{bid}", facts) : _("Bidder: {bid}", facts), "gold role");
  }
  if (seat !== deal.partner || !state.terms.partner_counts) return null;
  if (deal.partner_public) return tag(_("Partner"), "gold role");
  return tag(_("Secret partner"), "secret role");
}

/**
 * The seat's last word in the auction.
 * @param {DealState} deal
 * @param {number} seat
 * @param {string | undefined} sent
 */
function bubble(deal, seat, sent) {
  const move = sent ?? deal.auction.findLast((made) => made.seat === seat)?.move;
  if (!move || deal.phase !== "auction") return null;
  const kind = move === "pass" ? "passed" : sent || seat === deal.bidder ? "highest" : "outbid";
  const classes = `bubble ${kind}${sent ? " unconfirmed" : ""}`;
  const said =
    move === "pass" ? pgettext("said", "Pass") : pgettext("said", "Bid {bid}", { bid: move });
  return el("span", { class: classes, "data-key": move }, said);
}

/** @param {SeatState} player */
function absence(player) {
  if (player.kind !== "person") return null;
  if (player.bot) return tag(pgettext("seat", "bot"), "absence");
  return !player.present && tag(pgettext("seat", "away"), "absence");
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number} value
 */
const figure = (name, label, value) =>
  el(
    "span",
    { class: name },
    el("b", { "data-key": value }, score(value)),
    " ",
    el("small", {}, label),
  );

/** @param {number} cardsLeft */
function fan(cardsLeft) {
  const count = Math.min(cardsLeft, FANNED_CARDS);
  const backs = Array.from({ length: count }, (_, index) =>
    el("span", { "--turn": index - (count - 1) / 2 }, cardBack()),
  );
  return el("span", { class: "fan" }, backs);
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 * @param {SeatState} player
 * @param {number} seat
 * @param {string | undefined} sent the viewer's unconfirmed move
 */
function seatView(state, deal, player, seat, sent) {
  const tricks = deal.tricks[seat] ?? 0;
  // Translators: this stands beside a number.
  const tricksLabel = ngettext("trick", "tricks", tricks);
  const onTurn = seat === deal.turn && !deal.collecting;
  const unmasked = seat === deal.partner && deal.partner_public && state.terms.partner_counts;
  return el(
    "div",
    {
      class: `seat${onTurn ? " on-turn" : ""}${unmasked ? " unmasked" : ""}`,
      role: "group",
      "aria-label": onTurn ? _("{name}, on turn", { name: player.name }) : player.name,
      "data-key": seat,
      "data-seat": seat,
      "data-place": placeOf(state, seat),
    },
    el("div", { class: "portrait" }, fan(deal.cards_left[seat] ?? 0), avatar(player, seat)),
    el(
      "div",
      { class: "plate" },
      seatName(state, seat),
      figure("tricks", tricksLabel, tricks),
      figure("score", pgettext("seat", "score"), player.score),
      seat === deal.dealer &&
        el(
          "abbr",
          { class: "dealer", role: "img", title: _("Dealer"), "aria-label": _("Dealer") },
          pgettext("dealer", "D"),
        ),
      absence(player),
      role(state, deal, seat),
      bubble(deal, seat, seat === state.you ? sent : undefined),
    ),
  );
}

/** @type {View} */
export function drawSeats({ unconfirmedMove: sent }, state) {
  const { deal } = state;
  const seats = deal
    ? state.seats.map((player, seat) => seatView(state, deal, player, seat, sent))
    : [];
  const nearest = state.you ?? 0;
  morph(find("#own-seat"), seats[nearest]);
  morph(find("#seats"), seats.slice(nearest + 1), seats.slice(0, nearest));
}
