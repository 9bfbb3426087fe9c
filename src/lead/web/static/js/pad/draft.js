// A scorer notes the bid, and the tricks ten minutes later. By then they may have corrected an
// earlier deal, or closed the tab.

/**
 * Keeps what is filled in for the next deal, until a deal is added to the pad.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const key = `lead-pad-draft ${form.action}`;
  const deal = form.dataset.draft ?? "";
  const inputs = [...form.querySelectorAll("input")].filter(({ type }) => type !== "hidden");

  function note() {
    const draft = new URLSearchParams({ deal });
    for (const { name, value, type, checked } of inputs) {
      if (checked || type !== "radio") draft.set(name, value);
    }
    localStorage.setItem(key, String(draft));
  }

  function restore() {
    const draft = new URLSearchParams(localStorage.getItem(key) ?? "");
    if (draft.get("deal") !== deal) return localStorage.removeItem(key);
    for (const input of inputs) {
      if (input.type === "radio") input.checked = draft.get(input.name) === input.value;
      else input.value = draft.get(input.name) ?? "";
    }
  }

  try {
    if ("blank" in form.dataset) restore();
    else note();
    form.addEventListener("input", note);
  } catch {
    // Storage is switched off, and the form works without it.
  }
}
