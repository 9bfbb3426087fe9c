// The running score sheet.

import { chip } from "../../cards.js";
import { el, find, icon, morph } from "../../dom.js";
import { _, pgettext } from "../../words.js";
import { showsResult } from "../changes.js";
import { score, signed } from "../phrases.js";
import { avatar, hadStandIn, progress, ranking, reviewLink, seatName } from "./parts.js";

/** @import { SheetRow, TableState } from "../../messages.js" */
/** @import { View } from "../controller.js" */

const ROLES = { bidder: pgettext("role", "bidder"), partner: pgettext("role", "partner") };

/**
 * @param {TableState} state
 * @param {SheetRow} row
 * @param {number} seat
 */
function cell(state, row, seat) {
  const points = row.points[seat] ?? 0;
  const role = seat === row.bidder ? "bidder" : seat === row.partner ? "partner" : null;
  const standIn = { class: "stand-in", role: "img", "aria-label": _("Bot stood in") };
  return el(
    "td",
    { title: role && ROLES[role] },
    el("b", {}, score(row.totals[seat] ?? 0)),
    " ",
    el("small", { class: `${role ?? ""} ${points < 0 ? "bad" : ""}` }, signed(points)),
    role && el("span", { class: "visually-hidden" }, " ", ROLES[role]),
    hadStandIn(state, row, seat) && el("span", standIn, icon("bot")),
  );
}

/**
 * @param {TableState} state
 * @param {SheetRow} row
 * @param {{href: string, target: string}} link to its review
 */
function line(state, row, link) {
  const contract = [el("small", {}, `${row.number}.`), " ", row.bid, " ", chip(row.trumps)];
  const cells = row.totals.map((_total, seat) => cell(state, row, seat));
  const review = { ...link, title: _("Review deal {number}", { number: row.number }) };
  return el("tr", {}, el("th", { scope: "row" }, el("a", review, contract)), cells);
}

/** @type {View} */
export function drawStandings(_table, state) {
  const lines = ranking(state).map(([seat, player]) =>
    el(
      "li",
      { "data-key": seat },
      avatar(player, seat),
      seatName(state, seat),
      progress(state, player),
      el("b", {}, score(player.score)),
    ),
  );
  morph(find("#standings"), lines);
}

let drawn = "";

/** @type {View} */
export function drawSheet(table, state) {
  // A deal's row waits until its last trick has been seen.
  const rows = table.sheet.filter(
    (row) => row.number !== state.deal?.number || showsResult(state.deal),
  );
  const players = state.seats.map(({ name, kind }) => [name, kind]);
  // The sheet grows with the match, so it is not redrawn for every card.
  const content = JSON.stringify([players, state.solo, rows.length, rows.at(-1)]);
  if (content === drawn) return;
  drawn = content;
  for (const area of document.querySelectorAll("[data-sheet]")) {
    const heads = players.map((_player, seat) => el("th", { scope: "col" }, seatName(state, seat)));
    const head = el(
      "thead",
      {},
      el("tr", {}, el("th", { scope: "col" }, pgettext("term", "Bid")), heads),
    );
    const key = [
      el("small", { class: "bidder" }, ROLES.bidder),
      " ",
      el("small", { class: "partner" }, ROLES.partner),
    ];
    morph(
      area,
      rows.length > 0 &&
        el(
          "table",
          {},
          head,
          el(
            "tbody",
            {},
            rows.map((row) => line(state, row, reviewLink(table, state, row.number))),
          ),
        ),
      el(
        "p",
        { class: "muted" },
        !state.practice && [
          _("First to {target} wins.", { target: state.terms.rules.target }),
          " ",
        ],
        rows.length ? key : _("No deal has been scored yet."),
      ),
      rows.length > 0 &&
        !state.practice &&
        el("p", {}, el("a", reviewLink(table, state), _("Chart and costliest decisions"))),
    );
    area.scrollTop = area.scrollHeight;
  }
}
