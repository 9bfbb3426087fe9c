// The player's cards. A click or a key plays one; a finger first lifts it, so a slip plays nothing.

import { card, suitOf, words } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { pgettext } from "../../words.js";
import { isYourTurn } from "../changes.js";
import { animateDeal } from "../motion.js";
import { isTap } from "../touch.js";
import { tag } from "./parts.js";

/** @import { DealState, HandCard } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

/** More cards than this take two rows on an upright phone. */
const MOST_IN_A_ROW = 10;
/** @type {Record<string, string>} */
const MARKS = {
  trump: pgettext("card", "trump"),
  called: pgettext("card", "called"),
  hinted: pgettext("card", "hinted"),
};

/**
 * How many cards go in the back row: about half, between two suits if that is near.
 * @param {string[]} suits
 */
function backRowLength(suits) {
  const half = Math.ceil(suits.length / 2);
  const near = [half, half - 1, half + 1].filter(
    (length) => suits.length - length <= MOST_IN_A_ROW,
  );
  return near.find((length) => suits[length - 1] !== suits[length]) ?? half;
}

/**
 * @param {Table} table
 * @param {HandCard} held
 * @param {MouseEvent} click
 */
function choose(table, held, click) {
  if (held.refusal && !table.unconfirmedMove) {
    if (table.state?.deal?.phase === "play") table.select(null);
    table.object(held.refusal);
  } else if (isTap(click) && table.selected !== held.card) table.select(held.card);
  else table.play(held.card);
}

/**
 * @param {Table} table
 * @param {DealState} deal
 * @param {HandCard} held
 */
function heldCard(table, deal, held) {
  const playing = deal.phase === "play" && isYourTurn(deal);
  const legal = playing && deal.legal.includes(held.card);
  const lifted = table.selected === held.card;
  const marks = [
    suitOf(held.card) === deal.trumps && "trump",
    held.card === deal.called && "called",
    legal && held.card === table.hint?.move && "hinted",
  ].filter((mark) => mark !== false);
  const dimmed = playing && !legal;
  return el(
    "button",
    {
      type: "button",
      class: ["held", ...marks, lifted && "lifted", dimmed && "dimmed"].filter(Boolean).join(" "),
      title: dimmed && held.refusal,
      "aria-label": [words(held.card), ...marks.map((mark) => MARKS[mark])].join(", "),
      "aria-disabled": !legal,
      "data-key": held.card,
      "data-legal": legal,
      onclick: (click) => choose(table, held, click),
    },
    card(held.card),
    held.card === deal.called && tag(pgettext("term", "Called"), "gold"),
  );
}

/** @type {View} */
export function drawHand(table, state, changes) {
  const area = find("#hand");
  const { deal } = state;
  const hand = deal?.hand.filter((held) => held.card !== table.unconfirmedMove) ?? [];
  const buttons = deal ? hand.map((held) => heldCard(table, deal, held)) : [];
  const back = backRowLength(hand.map((held) => suitOf(held.card)));
  // One stop for the Tab key; the arrows do the rest.
  const tabStop = Math.max(
    0,
    buttons.findIndex((button) => button.dataset.legal),
  );
  for (const [index, button] of buttons.entries()) {
    const [row, first, length] = index < back ? [0, 0, back] : [1, back, hand.length - back];
    button.tabIndex = index === tabStop ? 0 : -1;
    button.style.setProperty("--from-middle", String(index - (hand.length - 1) / 2));
    button.style.setProperty("--from-row-middle", String(index - first - (length - 1) / 2));
    button.style.setProperty("--row", String(row));
  }
  area.style.setProperty("--gaps", String(Math.max(hand.length - 1, 1)));
  area.style.setProperty("--row-gaps", String(Math.max(back, hand.length - back) - 1));
  area.classList.toggle("long", hand.length > MOST_IN_A_ROW);
  area.classList.toggle("dealt-long", state.terms.hand_size > MOST_IN_A_ROW);
  area.hidden = state.you === null;
  find("#watching").hidden = state.you !== null;
  morph(area, buttons);
  if (changes.dealt) animateDeal(state);
}
