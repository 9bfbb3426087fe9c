// Opens the table's socket while the rest of the page is still on its way, which saves two round
// trips. It imports nothing, so that it can run before any other script.

const path = document.querySelector("script[data-socket]")?.getAttribute("data-socket");

export const url = location.origin.replace(/^http/, "ws") + path;
export const firstSocket = new WebSocket(url);

/** What it was sent before the page could listen. @type {MessageEvent[]} */
export const unheard = [];
firstSocket.onmessage = (event) => unheard.push(event);
