// The link, code and QR code that bring friends. The server gives none that only works here.

import { find } from "../../dom.js";
import { pageOf } from "../../sending.js";

/** @import { View } from "../controller.js" */

const panel = find("#invitation");
const link = find("#invitation-link", HTMLInputElement);
/** @type {object | null} */
let drawnFor = null;

/**
 * The server draws these parts, so when sharing has changed they are taken from a fresh page.
 * @param {string} path
 */
async function redrawSharing(path) {
  const answer = await fetch(path).catch(() => null);
  const fresh = answer?.ok ? await pageOf(answer) : null;
  for (const part of fresh?.querySelectorAll("[data-follows-sharing]") ?? []) {
    find(`#${part.id}`).replaceWith(part);
  }
}

/** @type {View} */
export function drawInvitation(table, state) {
  const home = find(state.deal ? "#invite .dialog-body" : "#lobby-invitation");
  if (panel.parentElement !== home) home.append(panel);
  const url = table.invitation?.url;
  find("#invitation-open").hidden = !url;
  if (drawnFor && drawnFor !== table.invitation) redrawSharing(table.path);
  drawnFor = table.invitation;
  if (url && url !== link.value) {
    link.value = url;
    find("#invitation-qr", HTMLImageElement).src =
      `${table.path}/qr.svg?${encodeURIComponent(url)}`;
  }
}
