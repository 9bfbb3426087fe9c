// Every hand face up, and beside each what its player has just done.

import { card } from "../cards.js";
import { el, find, morph } from "../dom.js";
import { nameTag } from "../names.js";
import { signed } from "../table/phrases.js";
import { _, ngettext } from "../words.js";
import { moveChip, standInTag, token } from "./parts.js";

/** @import { Walk } from "./walk.js" */

/** Where the seats are on a large screen, clockwise from the viewer's, by number of players. */
const PLACES = new Map([
  [3, ["s", "nw", "ne"]],
  [4, ["s", "w", "n", "e"]],
  [5, ["s", "sw", "nw", "ne", "se"]],
  [6, ["s", "sw", "nw", "n", "ne", "se"]],
]);

/**
 * @param {string} text
 * @param {string} classes
 */
const tag = (text, classes = "") => el("span", { class: `tag ${classes}` }, text);

/** @param {Walk} walk */
const calledCard = (walk) => walk.made.find(({ phase }) => phase === "call")?.move;

/**
 * @param {Walk} walk
 * @param {number} seat
 */
function plate(walk, seat) {
  const { replay, made } = walk;
  const called = calledCard(walk);
  const hasAuctionEnded = replay.steps[walk.position]?.phase !== "auction";
  const isUnmasked = made.some(({ trick, move }) => trick && move === called);
  const taken = made.filter(({ taker }) => taker === seat).length;
  return el(
    "div",
    { class: "plate" },
    token(seat),
    nameTag(walk.name(seat), replay.names),
    replay.stand_ins.includes(seat) && standInTag(),
    seat === replay.dealer && !hasAuctionEnded && tag(_("Dealer")),
    seat === replay.bidder && hasAuctionEnded && tag(_("Bidder"), "gold"),
    seat === replay.partner &&
      called &&
      (isUnmasked ? tag(_("Partner"), "gold") : tag(_("Secret partner"))),
    called && el("span", { class: "taken" }, ngettext("{count} trick", "{count} tricks", taken)),
  );
}

/**
 * @param {Walk} walk
 * @param {number} seat
 */
function hand(walk, seat) {
  const dealt = walk.replay.result.hands[seat] ?? [];
  const played = new Set(walk.isOver ? [] : walk.made.filter((s) => s.trick).map((s) => s.move));
  const better = walk.step?.trick && walk.mark?.better;
  const cards = dealt
    .filter((each) => !played.has(each))
    .map((each) => {
      const classes = each === better ? "better" : each === calledCard(walk) && "called";
      return el("span", { class: classes, "data-key": each }, card(each));
    });
  return el(
    "div",
    { class: "rack", role: "group", "aria-label": _("Hand"), "--dealt": dealt.length },
    cards,
  );
}

/**
 * The seat's card in this trick, its last word before the play, or its points at the end.
 * @param {Walk} walk
 * @param {number} seat
 */
function offering(walk, seat) {
  const { step, mark } = walk;
  if (walk.isOver) {
    const points = walk.replay.result.points[seat] ?? 0;
    return el("b", { class: `points ${points < 0 ? "bad" : "good"}` }, signed(points));
  }
  const round = walk.made.filter(({ trick }) => trick === step?.trick);
  const own = round.findLast((each) => each.seat === seat);
  if (!own) return null;
  const classes = [own === step && mark && "marked", seat === step?.taker && "takes"];
  return el(
    "div",
    { class: `offered ${classes.filter(Boolean).join(" ")}`, "data-key": own.move },
    own.trick ? card(own.move) : moveChip(own.move),
    seat === step?.taker
      ? tag(_("Wins"), "gold")
      : own.trick > 0 && own === round[0] && tag(_("Led"), "led"),
  );
}

/** @param {Walk} walk */
export function drawFelt(walk) {
  const { names, subject } = walk.replay;
  const holders = (PLACES.get(names.length) ?? []).map((place, turn) => {
    const seat = ((subject ?? 0) + turn) % names.length;
    return el(
      "div",
      {
        class: seat === walk.step?.seat ? "holder moved" : "holder",
        role: "group",
        "aria-label": walk.name(seat),
        "data-seat": seat,
        "data-place": place,
      },
      el("div", { class: "holding" }, plate(walk, seat), hand(walk, seat)),
      el("div", { class: "spot" }, offering(walk, seat)),
    );
  });
  morph(find("#holders"), holders);
}
