// Where the player bids, names trumps and calls a card, with the hand still in sight.

import { pip, RANKS, rankLabel, SUITS, suitOf, words } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { _, ngettext, pgettext } from "../../words.js";
import { moveOrder } from "../phrases.js";

/** @import { DealState, TableState } from "../../messages.js" */
/** @import { Child, Value } from "../../dom.js" */
/** @import { Table, View } from "../controller.js" */

/**
 * A button that makes `move`, unless `attributes` give it something else to do.
 * @param {Table} table
 * @param {DealState} deal
 * @param {string} move
 * @param {Record<string, Value>} attributes
 * @param {Child[]} content
 */
function moveButton(table, deal, move, attributes, ...content) {
  const button = el(
    "button",
    {
      type: "button",
      "aria-label": moveOrder(deal.phase, move),
      "aria-disabled": !deal.legal.includes(move),
      "data-key": move,
      onclick: () => table.play(move),
      ...attributes,
    },
    content,
  );
  button.classList.toggle("hinted", move === table.hint?.move);
  button.classList.toggle("unconfirmed", move === table.unconfirmedMove);
  return button;
}

/** @param {HTMLElement[]} buttons */
const twoRows = (buttons) =>
  el("div", { class: "options", "--columns": Math.ceil(buttons.length / 2) }, buttons);

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {DealState} deal
 */
function bids(table, state, deal) {
  const all = Array.from({ length: state.terms.hand_size }, (_, index) => String(index + 1));
  const chosen = table.selected ?? all.find((bid) => deal.legal.includes(bid));
  const numbers = all.map((bid) => {
    const attributes = {
      class: "option",
      "aria-label": ngettext("{count} trick", "{count} tricks", Number(bid)),
      "aria-pressed": String(bid === chosen),
      "data-first": bid === chosen,
      /** @param {MouseEvent} click */
      onclick: (click) => {
        const confirmedByKey = bid === chosen && click.detail === 0;
        if (confirmedByKey || !deal.legal.includes(bid)) table.play(bid);
        else table.select(bid);
      },
    };
    return moveButton(table, deal, bid, attributes, bid);
  });
  const label = chosen ? moveOrder("auction", chosen) : pgettext("order", "Bid");
  const confirm = { class: "button primary", "data-key": "bid", "aria-label": null };
  return [
    twoRows(numbers),
    el(
      "div",
      { class: "decision" },
      moveButton(
        table,
        deal,
        "pass",
        { class: "button", "aria-keyshortcuts": "p" },
        moveOrder("auction", "pass"),
      ),
      moveButton(table, deal, chosen ?? "", confirm, label),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {DealState} deal
 */
function trumps(table, deal) {
  const first = SUITS.find((suit) => deal.legal.includes(suit));
  const buttons = SUITS.map((suit) => {
    const attributes = { class: `option paper suit-${suit}`, "data-first": suit === first };
    return moveButton(table, deal, suit, attributes, pip(suit), el("small", {}, words(suit)));
  });
  return [el("div", { class: "options trumps", "--columns": SUITS.length }, buttons)];
}

/**
 * @param {Table} table
 * @param {DealState} deal
 */
function calls(table, deal) {
  const callable = SUITS.filter((suit) => deal.legal.some((move) => suitOf(move) === suit));
  const open = table.selected ?? callable.find((suit) => suit === deal.trumps) ?? callable[0];
  const tabs = SUITS.map((suit) =>
    el(
      "button",
      {
        type: "button",
        class: `option tab suit-${suit}`,
        "aria-label": _("Show {suit}", { suit: words(suit) }),
        "aria-pressed": String(suit === open),
        onclick: () => table.select(suit),
      },
      pip(suit),
    ),
  );
  const cards = RANKS.map((rank) => `${rank}${open}`);
  const first = cards.find((move) => deal.legal.includes(move));
  const buttons = cards.map((move) => {
    const attributes = {
      class: `option paper suit-${open}`,
      // Voice control goes by the rank as it is printed.
      "aria-label": _("Call {rank} of {suit}", {
        rank: rankLabel(move),
        suit: words(suitOf(move)),
      }),
      "data-first": move === first,
    };
    return moveButton(table, deal, move, attributes, rankLabel(move), pip(suitOf(move)));
  });
  return [el("div", { class: "options tabs", "--columns": SUITS.length }, tabs), twoRows(buttons)];
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
function choices(table, state) {
  const { deal, you } = state;
  if (!deal || you === null || state.can.take_back) return [];
  if (deal.phase === "auction") {
    // It stays up between turns, so that the table does not shift about.
    const passed = deal.auction.some(({ seat, move }) => seat === you && move === "pass");
    return passed ? [] : bids(table, state, deal);
  }
  if (!deal.legal.length) return [];
  if (deal.phase === "trumps") return trumps(table, deal);
  return deal.phase === "call" ? calls(table, deal) : [];
}

/** @type {View} */
export function drawPicker(table, state) {
  const picker = find("#picker");
  const content = choices(table, state);
  picker.hidden = !content.length;
  find("#felt").classList.toggle("picking", content.length > 0);
  morph(picker, content);
}
