// Shows the tunnel's page afresh whenever the tunnel has changed.

import { find } from "./dom.js";

const ASK_EVERY_MS = 1000;
const { stage, asks } = find(".tunnel").dataset;

/** @param {string} address */
async function watch(address) {
  const answer = await fetch(address).catch(() => null);
  if (answer?.ok && (await answer.text()) !== stage) location.reload();
  else setTimeout(watch, ASK_EVERY_MS, address);
}

if (asks) watch(asks);
