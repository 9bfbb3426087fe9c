// The choices that belong to this browser rather than to a table.

const KEY = "lead-settings";

export const settings = { fourColours: true, sound: true, letterKeys: true, ...stored() };

/** @returns {{fourColours?: boolean, sound?: boolean, letterKeys?: boolean}} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    // A browser may forbid storage; the defaults still make a good game.
    return {};
  }
}

function applySuits() {
  document.documentElement.dataset.suits = settings.fourColours ? "four" : "two";
}

/** Applies the settings, and ties each to the switch of its name if the page has one. */
export function bindSettings() {
  applySuits();
  for (const name of /** @type {const} */ (["fourColours", "sound", "letterKeys"])) {
    const input = document.querySelector(`input[name=${name}]`);
    if (!(input instanceof HTMLInputElement)) continue;
    input.checked = settings[name];
    input.addEventListener("change", () => {
      settings[name] = input.checked;
      applySuits();
      localStorage.setItem(KEY, JSON.stringify(settings));
    });
  }
}
