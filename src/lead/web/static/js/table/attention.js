// Keeps the screen awake during play, and tells a player whose tab is hidden that they are needed.
// Browsers offer neither over plain HTTP.

import { find } from "../dom.js";
import { _ } from "../words.js";
import { waitsForYou } from "./changes.js";
import { toast } from "./views/toast.js";

/** @import { TableState } from "../messages.js" */
/** @import { Table } from "./controller.js" */

const AWAKE_FOR_MS = 5 * 60_000;
const NOTIFY_KEY = "lead-notify";

const notifySwitch = find("input[name=notify]", HTMLInputElement);
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
let idleTimer = 0;
/** @type {string | false} */
let notified = false;

/**
 * What the table wants of the player, if anything.
 * @param {TableState} state
 */
export function wantedOf({ deal, requests }) {
  if (waitsForYou(deal)) return _("Your turn");
  return requests.some((request) => request.can_answer) && _("Your answer");
}

function letSleep() {
  wakeLock?.then((held) => held?.release());
  wakeLock = null;
}

/**
 * Until nothing has happened for a while, so that a forgotten table does not drain a battery.
 * @param {Table} table
 */
function stayAwake({ state, connection }) {
  if (document.hidden || !state || state.stage === "finished" || connection === "closed") {
    return letSleep();
  }
  // A device that is saving power refuses.
  wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(letSleep, AWAKE_FOR_MS);
}

async function chooseNotifying() {
  if (notifySwitch.checked && (await Notification.requestPermission()) !== "granted") {
    notifySwitch.checked = false;
    toast(
      _("This browser does not let Lead notify you. Allow it in the site’s settings."),
      "refusal",
    );
  }
  localStorage.setItem(NOTIFY_KEY, String(notifySwitch.checked));
}

/** @param {Table} table */
async function notify({ state, path }) {
  const wanted = state && document.hidden && notifySwitch.checked ? wantedOf(state) : false;
  if (!registration || wanted === notified) return;
  notified = wanted;
  for (const earlier of await registration.getNotifications({ tag: path })) earlier.close();
  if (!wanted || wanted !== notified || Notification.permission !== "granted") return;
  // It may show on a locked screen, so it says nothing of the cards.
  await registration.showNotification(wanted, { body: "Lead", tag: path, data: location.href });
}

/** @param {Table} table */
export function bindAttention(table) {
  addEventListener("pointerdown", () => stayAwake(table));
  table.listen(({ type }) => {
    if (type === "state" || type === "chat") stayAwake(table);
    if (type === "state") notify(table);
    if (type === "closing") letSleep();
  });
  document.addEventListener("visibilitychange", () => {
    stayAwake(table);
    // Somebody who leaves on their own turn knows that it is theirs.
    if (document.hidden) notified = table.state ? wantedOf(table.state) : false;
    else notify(table);
  });
  notifySwitch.addEventListener("change", chooseNotifying);
  if (!("Notification" in window)) return;
  // Android notifies only through the service worker, so without one there is no switch.
  navigator.serviceWorker?.ready.then((ready) => {
    registration = ready;
    find("#menu-notify").hidden = false;
    notifySwitch.checked =
      Notification.permission === "granted" && localStorage.getItem(NOTIFY_KEY) === "true";
  });
}
