// A scorer notes the bid, and the tricks ten minutes later. By then a phone may have reloaded.

const KEY = "lead-pad-draft";

/**
 * Restores what was filled in for this very deal, and returns the way to note changes.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const inputs = [...form.querySelectorAll("input")];
  const deal = `${form.action} ${new FormData(form).get("version")}`;
  try {
    const draft = new URLSearchParams(sessionStorage.getItem(KEY) ?? "");
    for (const input of draft.get("deal") === deal ? inputs : []) {
      if (input.type === "radio") input.checked = draft.get(input.name) === input.value;
      else input.value = draft.get(input.name) ?? "";
    }
  } catch {
    // Storage is switched off, and the form works without it.
    return () => {};
  }
  return () => {
    const draft = new URLSearchParams({ deal });
    for (const [name, value] of new FormData(form)) draft.set(name, String(value));
    sessionStorage.setItem(KEY, String(draft));
  };
}
