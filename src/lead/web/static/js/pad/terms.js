// Shows as many names as there are players, and offers those names as the dealer.

import { find } from "../dom.js";

/** @param {HTMLFormElement} form */
export function bindTerms(form) {
  const dealer = find("[name=dealer]", HTMLSelectElement);
  const names = [...form.querySelectorAll("input")].filter(({ dataset }) => dataset.seat);

  function draw() {
    const players = Number(new FormData(form).get("players") ?? names.length);
    for (const [seat, name] of names.entries()) {
      const option = find(`option[data-seat="${seat}"]`, HTMLOptionElement);
      option.textContent = name.value.trim() || name.placeholder;
      name.hidden = option.hidden = option.disabled = seat >= players;
      if (option.selected && option.hidden) dealer.selectedIndex = 0;
    }
  }

  for (const [seat, name] of names.entries()) {
    name.addEventListener("keydown", (event) => {
      const next = names[seat + 1];
      if (event.key !== "Enter" || event.isComposing || !next || next.hidden) return;
      event.preventDefault();
      next.focus();
    });
  }
  form.addEventListener("input", draw);
  draw();
}
