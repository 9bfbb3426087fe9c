// Keeps on the screen what would pass before a test has looked at it.

// Banners, toasts and objections all wait at least this long to go.
const PASSING_MS = 2000;
const later = setTimeout;
window.setTimeout = (work, ms, ...rest) => (ms >= PASSING_MS ? 0 : later(work, ms, ...rest));

// While `window.heldAt` is a selector that matches, the page hears nothing more from its table.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(window.isCutOff ? url.replace("/socket", "/nowhere") : url);
    window.socket = this;
    this.addEventListener("message", (event) => {
      if (window.heldAt && document.querySelector(window.heldAt)) event.stopImmediatePropagation();
    });
  }
};
