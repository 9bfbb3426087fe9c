// After a deal, how each score came about; after the match, its winner.

import { chip, pip, SUITS } from "../../cards.js";
import { el, find, icon, morph } from "../../dom.js";
import { _, fill, ngettext } from "../../words.js";
import { showsResult } from "../changes.js";
import { claimReport, resultReport, score, signed, who, winnerReport } from "../phrases.js";
import {
  assistedTag,
  avatar,
  hadStandIn,
  orderButton,
  progress,
  ranking,
  reviewLink,
  seatName,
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
  const name = who(state, deal.partner);
  const held = name
    ? _("{trumps} trumps, {card} called, held by {name}")
    : _("{trumps} trumps, {card} called, held by you");
  const contract =
    deal.partner === null ? _("{trumps} trumps, {card} called, among the leftovers") : held;
  return [
    over
      ? el("span", { class: "trophy" }, icon("crown"))
      : el(
          "p",
          { class: "eyebrow" },
          practiceTitle(state) ?? _("Deal {number}", { number: deal.number }),
        ),
    el(
      "h2",
      { id: "result-title", tabindex: -1 },
      over ? winnerReport(state) : resultReport(state, deal),
    ),
    over && el("p", {}, resultReport(state, deal)),
    el(
      "p",
      { class: "muted" },
      fill(contract, {
        trumps: chip(deal.trumps ?? ""),
        card: chip(deal.called ?? ""),
        name: name ?? "",
      }),
    ),
    deal.claimed &&
      el(
        "p",
        { id: "result-claim", class: "row muted" },
        claimReport(state, deal.claimed),
        deal.claimed.cards.map(chip),
      ),
    leftovers.length > 0 &&
      el("p", { id: "result-leftovers", class: "row muted" }, _("Leftovers"), leftovers.map(chip)),
    deal.result && secondTryLine(state, deal.result),
    !over &&
      !state.practice &&
      state.seats.some((player) => player.score >= state.terms.rules.target) &&
      el("p", { class: "muted" }, _("The top score is shared, so play goes on.")),
  ];
}

/**
 * Of this deal, and at the end of the whole match.
 * @param {Table} table
 * @param {TableState} state
 * @param {number} seat
 */
function standInTag({ sheet }, state, seat) {
  const rows = state.winner === null ? sheet.slice(-1) : sheet;
  const count = rows.filter((row) => hadStandIn(state, row, seat)).length;
  const inMatch = ngettext(
    "Bot stood in for {count} deal",
    "Bot stood in for {count} deals",
    count,
  );
  return count > 0 && tag(state.winner === null ? _("Bot stood in") : inMatch, "assisted");
}

/**
 * @param {Table} table
 * @param {TableState} state
 * @param {DealState} deal
 * @param {DealResult} result
 */
function scoreLines(table, state, deal, result) {
  const { target } = state.terms.rules;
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
          seatName(state, seat),
          seat === deal.bidder && tag(_("Bidder"), "gold"),
          seat === deal.partner && state.terms.partner_counts && tag(_("Partner"), "gold"),
          assistedTag(player),
          standInTag(table, state, seat),
        ),
        el("small", {}, result.explanations[seat]),
      ),
      el("b", { class: `points ${points < 0 ? "bad" : "good"}` }, signed(points)),
      el(
        "p",
        { class: "total" },
        el("b", {}, score(player.score)),
        " ",
        el("small", {}, player.score < target ? _("of {target}", { target }) : _("in all")),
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
  const { can, practice, you } = state;
  if (practice) return wayBack(table, practice);
  if (state.rematch) {
    const href = `${table.path}/onward`;
    return el("a", { class: "button primary", href }, _("Go to the rematch"));
  }
  if (can.rematch) {
    return orderButton(table, { type: "rematch" }, _("Rematch"), state.next_level ? "" : "primary");
  }
  if (can.ready) return orderButton(table, { type: "ready" }, _("Next deal"), "primary");
  if (state.stage === "finished") return null;
  if (you !== null) return el("p", { class: "muted" }, state.why_not.ready);
  const attributes = { type: "button", class: "button", "data-opens": "players" };
  return el("button", attributes, _("Ask for a seat"));
}

/**
 * Only whoever asked for a rematch is taken there. The others are offered it.
 * @param {Table} table
 */
export function bindResult(table) {
  table.listen((message, answered) => {
    if (message.type !== "confirmed" || answered?.type !== "rematch") return;
    location.assign(`${table.path}/onward`);
  });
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
  morph(find("#result-scores"), scoreLines(table, state, deal, deal.result));
  Object.assign(find("#result-review"), reviewLink(table, state, deal.number));
  morph(find("#result-next"), nextStep(table, state));
  for (const link of document.querySelectorAll("#result [data-after-match]")) {
    link.toggleAttribute("hidden", state.winner === null);
  }
  find("#result-home").hidden =
    state.winner === null && !(state.practice && !state.practice.origin);
  find("#result-harder").hidden = !state.next_level || Boolean(state.rematch);
}
