// The bots are compiled on the first run ever, and a table that waits for them says so.

import { find } from "../../dom.js";
import { _ } from "../../words.js";

/** @import { TableState } from "../../messages.js" */
/** @import { Table } from "../controller.js" */

const WARMING_UP = _("The bots are warming up. Only the first run takes long.");
const ASK_AGAIN_MS = 1000;
let warming = false;

/** @param {Table} table */
export function bindWarming(table) {
  const ask = async () => {
    const health = await fetch(`${table.base}/health`)
      .then((answer) => answer.json())
      .catch(() => null);
    warming = health?.bots_ready === false;
    if (warming) setTimeout(ask, ASK_AGAIN_MS);
    find("#loading-reason").textContent = warming ? WARMING_UP : "";
    table.redraw();
  };
  if (find("#loading").dataset.warming === "true") ask();
}

/**
 * @param {Table} table
 * @param {TableState} state
 */
export function warmingReport(table, { deal, seats, guide }) {
  // A guided deal's opponents play by rules of thumb, which need no compiling.
  const awaitsBot = !guide && !deal?.collecting && seats[deal?.turn ?? -1]?.bot;
  return warming && (awaitsBot || table.waitingFor("hint")) ? WARMING_UP : null;
}
