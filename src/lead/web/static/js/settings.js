// The choices that belong to this browser rather than to a table.

const KEY = "lead-settings";

const DEFAULTS = {
  fourColours: true,
  sound: true,
  letterKeys: true,
  playForced: false,
  /** How long the latest choices of a card took, in milliseconds. */
  thinkingTimes: /** @type {number[]} */ ([]),
};

export const settings = { ...DEFAULTS, ...stored() };

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    // A browser may forbid storage; the defaults still make a good game.
    return {};
  }
}

/** @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  Object.assign(settings, change);
  try {
    // Another tab may have changed the others since this one read them.
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // The change then lasts as long as the page.
  }
}

function applySuits() {
  document.documentElement.dataset.suits = settings.fourColours ? "four" : "two";
}

/** Applies the settings, and ties each to the switch of its name if the page has one. */
export function bindSettings() {
  applySuits();
  for (const name of /** @type {const} */ (["fourColours", "sound", "letterKeys", "playForced"])) {
    const input = document.querySelector(`input[name=${name}]`);
    if (!(input instanceof HTMLInputElement)) continue;
    input.checked = settings[name];
    input.addEventListener("change", () => {
      changeSettings({ [name]: input.checked });
      applySuits();
    });
  }
}
