// The players round the table, clockwise from the viewer at the bottom.

import { cardBack } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { number } from "../phrases.js";
import { avatar, nameTag, tag } from "./parts.js";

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
 * @param {DealState} deal
 * @param {number} seat
 */
function role(deal, seat) {
  if (deal.phase === "auction") return null;
  if (seat === deal.bidder) {
    const counts = deal.trick && deal.counted !== null;
    return tag(counts ? `Bidder ${deal.counted}/${deal.bid}` : `Bidder: ${deal.bid}`, "gold role");
  }
  if (seat !== deal.partner) return null;
  return deal.partner_public ? tag("Partner", "gold role") : tag("Secret partner", "secret role");
}

/**
 * The seat's last word in the auction.
 * @param {DealState} deal
 * @param {number} seat
 */
function bubble(deal, seat) {
  const move = deal.auction.findLast((made) => made.seat === seat)?.move;
  if (!move || deal.phase !== "auction") return null;
  const kind = move === "pass" ? "passed" : seat === deal.bidder ? "highest" : "outbid";
  return el(
    "span",
    { class: `bubble ${kind}`, "data-key": move },
    move === "pass" ? "Pass" : `Bid ${move}`,
  );
}

/** @param {SeatState} player */
function absence(player) {
  if (player.kind !== "person") return null;
  return player.bot ? tag("bot", "absence") : !player.present && tag("away", "absence");
}

/**
 * @param {string} label
 * @param {number} value
 */
const figure = (label, value) =>
  el(
    "span",
    { class: label },
    el("b", { "data-key": value }, number(value)),
    " ",
    el("small", {}, value === 1 ? label.replace(/s$/, "") : label),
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
 */
function seatView(state, deal, player, seat) {
  const onTurn = seat === deal.turn && !deal.collecting;
  const unmasked = seat === deal.partner && deal.partner_public;
  return el(
    "div",
    {
      class: `seat${onTurn ? " on-turn" : ""}${unmasked ? " unmasked" : ""}`,
      role: "group",
      "aria-label": onTurn ? `${player.name}, on turn` : player.name,
      "data-key": seat,
      "data-seat": seat,
      "data-place": placeOf(state, seat),
    },
    el("div", { class: "portrait" }, fan(deal.cards_left[seat] ?? 0), avatar(player, seat)),
    el(
      "div",
      { class: "plate" },
      nameTag(player.name),
      figure("tricks", deal.tricks[seat] ?? 0),
      figure("score", player.score),
      seat === deal.dealer &&
        el("abbr", { class: "dealer", role: "img", title: "Dealer", "aria-label": "Dealer" }, "D"),
      absence(player),
      role(deal, seat),
      bubble(deal, seat),
    ),
  );
}

/** @type {View} */
export function drawSeats(_table, state) {
  const { deal } = state;
  const seats = deal ? state.seats.map((player, seat) => seatView(state, deal, player, seat)) : [];
  const nearest = state.you ?? 0;
  morph(find("#own-seat"), seats[nearest]);
  morph(find("#seats"), seats.slice(nearest + 1), seats.slice(0, nearest));
}
