// After a deal, how each score came about; after the match, its winner.

import { chip, pip, SUITS } from "../../cards.js";
import { el, find, icon, morph } from "../../dom.js";
import { showsResult } from "../changes.js";
import { bidReport, listOf, number, signed, who, winnerReport } from "../phrases.js";
import {
  assistedTag,
  avatar,
  nameTag,
  orderButton,
  progress,
  ranking,
  reviewLink,
  tag,
} from "./parts.js";
import { practiceTitle, secondTryLine, wayBack } from "./practice.js";

/** @import { DealResult, DealState, TableState } from "../../messages.js" */
/** @import { Table, View } from "../controller.js" */

const CONFETTI = 28;

/**
 * @param {TableState} state
 * @param {DealState} deal
 */
function heading(state, deal) {
  const over = state.winner !== null;
  const leftovers = deal.result?.leftovers ?? [];
  const partner =
    deal.partner === null
      ? "among the leftovers"
      : `held by ${deal.partner === state.you ? "you" : who(state, deal.partner)}`;
  return [
    over
      ? el("span", { class: "trophy" }, icon("crown"))
      : el("p", { class: "eyebrow" }, practiceTitle(state) ?? `Deal ${deal.number}`),
    el(
      "h2",
      { id: "result-title", tabindex: -1 },
      over ? winnerReport(state) : bidReport(state, deal),
    ),
    over && el("p", {}, bidReport(state, deal)),
    el(
      "p",
      { class: "muted" },
      chip(deal.trumps ?? ""),
      " trumps, ",
      chip(deal.called ?? ""),
      ` called, ${partner}`,
    ),
    leftovers.length > 0 &&
      el("p", { id: "result-leftovers", class: "row muted" }, "Leftovers", leftovers.map(chip)),
    deal.result && secondTryLine(state, deal.result),
    !over &&
      !state.practice &&
      state.seats.some(({ score }) => score >= state.terms.rules.target) &&
      el("p", { class: "muted" }, "The top score is shared, so play goes on."),
  ];
}

/**
 * @param {TableState} state
 * @param {DealState} deal
 * @param {DealResult} result
 */
function scoreLines(state, deal, result) {
  // The bid is the story of a deal, and the ranking that of a match.
  const first = state.winner === null ? [deal.partner, deal.bidder] : [];
  const listed = ranking(state).sort(([a], [b]) => first.indexOf(b) - first.indexOf(a));
  return listed.map(([seat, player]) => {
    const points = result.points[seat] ?? 0;
    return el(
      "li",
      { class: seat === state.you && "yours", "data-seat": seat },
      avatar(player, seat),
      el(
        "div",
        { class: "story" },
        el(
          "p",
          { class: "row" },
          nameTag(player.name),
          seat === deal.bidder && tag("Bidder", "gold"),
          seat === deal.partner && tag("Partner", "gold"),
          assistedTag(player),
        ),
        el("small", {}, result.explanations[seat]),
      ),
      el("b", { class: `points ${points < 0 ? "bad" : "good"}` }, signed(points)),
      el(
        "p",
        { class: "total" },
        el("b", {}, number(player.score)),
        " ",
        el("small", {}, player.score < state.terms.rules.target ? `of ${state.terms.rules.target}` : "in all"),
      ),
      progress(state, player),
    );
  });
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
function nextStep(table, state) {
  if (state.practice) return wayBack(table, state);
  if (state.rematch) {
    const href = `${table.base}/t/${state.rematch}`;
    return el("a", { class: "button primary", href }, "Go to the rematch");
  }
  if (state.can.rematch) return orderButton(table, { type: "rematch" }, "Rematch", "primary");
  if (state.can.ready) return orderButton(table, { type: "ready" }, "Next deal", "primary");
  const awaited = [...state.seats.entries()]
    .filter(([, player]) => !player.bot && player.present && !player.ready)
    .map(([seat]) => seat);
  const waits = state.winner === null && awaited.length > 0;
  return waits && el("p", { class: "muted" }, `Waiting for ${listOf(state, awaited)}`);
}

/** @param {number} index */
function confetto(index) {
  const suit = SUITS[index % SUITS.length] ?? "";
  return el("span", { "--across": (index * 0.618) % 1, "--late": (index * 0.377) % 1 }, pip(suit));
}

/** @type {View} */
export function drawResult(table, state) {
  const { deal } = state;
  const won = showsResult(deal) && state.winner !== null && state.winner === state.you;
  morph(find("#confetti"), won && Array.from({ length: CONFETTI }, (_, index) => confetto(index)));
  if (!deal?.result || !showsResult(deal)) return;
  find("#result").classList.toggle("one-deal", state.practice !== null);
  morph(find("#result-heading"), heading(state, deal));
  morph(find("#result-scores"), scoreLines(state, deal, deal.result));
  Object.assign(find("#result-review"), reviewLink(table, state, deal.number));
  morph(find("#result-next"), nextStep(table, state));
  for (const link of document.querySelectorAll("#result [data-after-match]")) {
    link.toggleAttribute("hidden", state.winner === null);
  }
}
