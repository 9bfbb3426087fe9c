// A keypad for the tricks: one tap for each player, and no keyboard sliding over the form.

import { find } from "../dom.js";
import { _ } from "../words.js";
import { keepDraft } from "./draft.js";

/** @param {HTMLFormElement} form */
export function bindDeal(form) {
  const fields = [...form.querySelectorAll("input")].filter(({ name }) => /^tricks/.test(name));
  const keypad = find("#trick-keys");
  const inDeal = Number(form.dataset.tricks);
  if ("draft" in form.dataset) keepDraft(form);
  let current = fields.find(({ value }) => !value);

  function draw() {
    const given = fields.reduce((sum, { value }) => sum + (Number(value) || 0), 0);
    const blank = fields.filter(({ value }) => !value);
    const tally = find("#tally");
    tally.textContent = _("{given} of {total}", { given, total: inDeal });
    tally.className = given > inDeal ? "bad" : blank.length ? "" : given < inDeal ? "bad" : "good";
    for (const field of fields) field.classList.toggle("current", field === current);
    // The rest is pointed out but not filled in, or a miscount would always add up.
    const rest = blank.length === 1 && blank[0] === current ? String(inDeal - given) : null;
    for (const key of keypad.querySelectorAll("button")) {
      key.classList.toggle("rest", key.value === rest);
      key.ariaLabel = current ? `${current.ariaLabel}: ${key.value}` : null;
      key.disabled = !current;
    }
  }

  keypad.hidden = false;
  keypad.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || !current) return;
    current.value = target.value;
    current.dispatchEvent(new Event("input", { bubbles: true }));
    current.blur();
    const after = fields.slice(fields.indexOf(current));
    current = [...after, ...fields].find(({ value }) => !value);
    draw();
  });
  for (const field of fields) {
    field.inputMode = "none";
    field.addEventListener("input", draw);
    field.addEventListener("focus", () => {
      current = field;
      field.select();
      draw();
    });
  }
  draw();
}
