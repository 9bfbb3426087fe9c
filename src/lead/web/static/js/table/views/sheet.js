// The running score sheet.

import { chip } from "../../cards.js";
import { el, find, morph } from "../../dom.js";
import { showsResult } from "../changes.js";
import { number, signed } from "../phrases.js";
import { avatar, nameTag, progress, ranking, reviewLink } from "./parts.js";

/** @import { SheetRow } from "../../messages.js" */
/** @import { View } from "../controller.js" */

/**
 * @param {SheetRow} row
 * @param {number} seat
 */
function cell(row, seat) {
  const points = row.points[seat] ?? 0;
  const role = seat === row.bidder ? "bidder" : seat === row.partner ? "partner" : null;
  return el(
    "td",
    { title: role },
    el("b", {}, number(row.totals[seat] ?? 0)),
    " ",
    el("small", { class: `${role ?? ""} ${points < 0 ? "bad" : ""}` }, signed(points)),
    role && el("span", { class: "visually-hidden" }, ` as ${role}`),
  );
}

/**
 * @param {SheetRow} row
 * @param {{href: string, target: string}} link to its review
 */
function line(row, link) {
  const contract = [el("small", {}, `${row.number}.`), " ", row.bid, " ", chip(row.trumps)];
  const cells = row.totals.map((_, seat) => cell(row, seat));
  const review = { ...link, title: `Review deal ${row.number}` };
  return el("tr", {}, el("th", { scope: "row" }, el("a", review, contract)), cells);
}

/** @type {View} */
export function drawStandings(_table, state) {
  const lines = ranking(state).map(([seat, player]) =>
    el(
      "li",
      { "data-key": seat },
      avatar(player, seat),
      nameTag(player.name),
      progress(state, player),
      el("b", {}, number(player.score)),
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
  const names = state.seats.map((player) => player.name);
  // The sheet grows with the match, so it is not redrawn for every card.
  const content = JSON.stringify([names, rows.length, rows.at(-1)]);
  if (content === drawn) return;
  drawn = content;
  for (const area of document.querySelectorAll("[data-sheet]")) {
    const heads = names.map((name) => el("th", { scope: "col" }, nameTag(name)));
    const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Bid"), heads));
    const key = [
      el("small", { class: "bidder" }, "bidder"),
      " ",
      el("small", { class: "partner" }, "partner"),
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
            rows.map((row) => line(row, reviewLink(table, state, row.number))),
          ),
        ),
      el(
        "p",
        { class: "muted" },
        `First to ${state.terms.rules.target} wins. `,
        rows.length ? key : "No deal has been scored yet.",
      ),
      rows.length > 0 &&
        !state.practice &&
        el("p", {}, el("a", reviewLink(table, state), "Chart and costliest decisions")),
    );
    area.scrollTop = area.scrollHeight;
  }
}
