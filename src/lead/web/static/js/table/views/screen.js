// Chooses among the page's screens, and keeps the tab's title.

import { find } from "../../dom.js";
import { wantedOf } from "../attention.js";
import { showsResult, waitsForYou } from "../changes.js";

/** @import { View } from "../controller.js" */

const root = find("#table");
const title = document.title;

/** @type {View} */
export function drawScreen(table, state) {
  const { deal } = state;
  const screen = !deal ? "lobby" : showsResult(deal) ? "result" : "play";
  Object.assign(root.dataset, {
    // Nothing on a closed table would work, and its match may be gone.
    screen: table.connection === "closed" ? "loading" : screen,
    phase: deal?.phase ?? "",
    position: `${deal?.number ?? 0}.${deal?.move_count ?? 0}`,
    players: state.terms.rules.players,
    solo: state.solo,
    chat: !state.solo || state.watchers > 0 || table.chat.length > 0,
    speed: state.speed,
    yourTurn: waitsForYou(deal),
  });
  const news = wantedOf(state);
  document.title = news ? `● ${news} · ${title}` : title;
}
