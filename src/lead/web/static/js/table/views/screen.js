// Chooses among the page's screens, and keeps the tab's title.

import { find } from "../../dom.js";
import { isYourTurn, showsResult } from "../changes.js";

/** @import { View } from "../controller.js" */

const root = find("#table");
const title = document.title;

/** @type {View} */
export function drawScreen(table, state, changes) {
  if (changes.rematch && state.you !== null) location.assign(`${table.base}/t/${state.rematch}`);
  const { deal } = state;
  Object.assign(root.dataset, {
    screen: !deal ? "lobby" : showsResult(deal) ? "result" : "play",
    phase: deal?.phase ?? "",
    position: `${deal?.number ?? 0}.${deal?.move_count ?? 0}`,
    players: state.terms.rules.players,
    solo: state.solo,
    speed: state.speed,
    yourTurn: isYourTurn(deal),
  });
  const asked = state.requests.some((request) => request.can_answer);
  const news = isYourTurn(deal) ? "Your turn" : asked && "Your answer";
  document.title = news ? `● ${news} · ${title}` : title;
}
