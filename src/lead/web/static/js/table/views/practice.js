// The end of a deal that was played again.

import { el } from "../../dom.js";
import { _ } from "../../words.js";
import { isolate, signed } from "../phrases.js";

/** @import { DealResult, PracticeState, TableState } from "../../messages.js" */
/** @import { Table } from "../controller.js" */

/** @param {TableState} state */
export const practiceTitle = ({ practice }) =>
  practice && (practice.kind === "retry" ? _("Second try") : _("A sent deal"));

/**
 * @param {TableState} state
 * @param {DealResult} result
 */
export function secondTryLine({ practice, seats, you }, result) {
  if (you === null || typeof practice?.earlier_points !== "number") return null;
  const [before, now] = [practice.earlier_points, result.points[you] ?? 0];
  const facts = { now: signed(now), before: signed(before), name: isolate(seats[you]?.name ?? "") };
  const line =
    practice.earlier_was_own || !seats[you]?.named
      ? _("This time {now}; the first time {before}", facts)
      : _("This time {now}; the first time, {name} scored {before}", facts);
  return el("p", { class: now > before ? "good" : now < before && "bad" }, el("b", {}, line));
}

/**
 * @param {Table} table
 * @param {PracticeState} practice
 */
export function wayBack(table, { kind, compared, origin, origin_is_gone }) {
  if (origin) {
    const results = compared ? _("Compare the results") : _("Back to the results");
    const label = kind === "retry" ? _("Back to the review") : results;
    return [el("a", { class: "button primary", href: `${table.path}/onward` }, label)];
  }
  const reason =
    kind === "retry"
      ? _("The review that this came from is no longer there.")
      : _("Its sender has withdrawn this deal.");
  return [origin_is_gone && el("p", { class: "muted" }, reason)];
}
