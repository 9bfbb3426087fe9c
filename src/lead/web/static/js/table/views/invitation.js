// The link, code and QR code that bring friends. The server gives none that only works here.

import { find } from "../../dom.js";

/** @import { View } from "../controller.js" */

const panel = find("#invitation");
const link = find("#invitation-link", HTMLInputElement);

/** @type {View} */
export function drawInvitation(table, state) {
  const home = find(state.deal ? "#invite .dialog-body" : "#lobby-invitation");
  if (panel.parentElement !== home) home.append(panel);
  const url = table.invitation?.url;
  find("#invitation-open").hidden = !url;
  // The server drew this for how things stood when the page was loaded.
  const sharing = find("#invitation-sharing");
  sharing.hidden = sharing.dataset.shared !== String(Boolean(url));
  if (url && url !== link.value) {
    link.value = url;
    find("#invitation-qr", HTMLImageElement).src =
      `${table.path}/qr.svg?${encodeURIComponent(url)}`;
  }
}
