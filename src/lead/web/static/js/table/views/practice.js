// The end of a deal that was played again.

import { el } from "../../dom.js";
import { signed } from "../phrases.js";

/** @import { DealResult, TableState } from "../../messages.js" */
/** @import { Table } from "../controller.js" */

/** @param {TableState} state */
export const practiceTitle = ({ practice }) =>
  practice && (practice.kind === "retry" ? "Second try" : "A sent deal");

/**
 * @param {TableState} state
 * @param {DealResult} result
 */
export function secondTryLine({ practice, you }, result) {
  if (you === null || typeof practice?.earlier_points !== "number") return null;
  const [before, now] = [practice.earlier_points, result.points[you] ?? 0];
  const classes = now > before ? "good" : now < before && "bad";
  const line = `This time ${signed(now)}; the first time ${signed(before)}`;
  return el("p", { class: classes }, el("b", {}, line));
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
export function wayBack(table, { practice }) {
  if (!practice?.origin) return null;
  const results = practice.compared ? "Compare the results" : "Back to the results";
  const label = practice.kind === "retry" ? "Back to the review" : results;
  return el("a", { class: "button primary", href: table.base + practice.origin }, label);
}
