// Shows a name for each player, moves them round the table, and offers them as the dealer.

import { find } from "../dom.js";

/** @param {HTMLFormElement} form */
export function bindTerms(form) {
  const dealer = find("[name=dealer]", HTMLSelectElement);
  const players = [...form.querySelectorAll("[data-player]")].map((row) => {
    const number = row.getAttribute("data-player");
    const name = find(`[name=name${number}]`, HTMLInputElement);
    const option = find(`option[value="${number}"]`, HTMLOptionElement);
    return { number, row, name, option };
  });
  const labels = players.map(({ name }) => name.placeholder);

  function draw() {
    const count = Number(new FormData(form).get("players") ?? players.length);
    for (const [seat, { row, name, option }] of players.entries()) {
      name.ariaLabel = name.placeholder = labels[seat] ?? "";
      option.textContent = name.value.trim() || name.placeholder;
      option.hidden = option.disabled = row.toggleAttribute("hidden", seat >= count);
      if (option.selected && option.hidden) dealer.selectedIndex = 0;
    }
  }

  /**
   * The table is round, so up from the first place is the last.
   * @param {(typeof players)[number]} player
   * @param {number} places
   */
  function move(player, places) {
    const from = players.indexOf(player);
    players.splice(from, 1);
    players.splice((from + places + labels.length) % labels.length, 0, player);
    player.row.parentElement?.append(...players.map(({ row }) => row));
    const chosen = dealer.value;
    dealer.append(...players.map(({ option }) => option));
    dealer.value = chosen;
    find("[name=order]", HTMLInputElement).value = players.map(({ number }) => number).join(" ");
    draw();
  }

  for (const player of players) {
    player.name.addEventListener("keydown", (event) => {
      const next = players[players.indexOf(player) + 1];
      if (event.key !== "Enter" || event.isComposing || !next || next.option.hidden) return;
      event.preventDefault();
      next.name.focus();
    });
    for (const button of player.row.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        move(player, Number(button.value));
        button.focus();
      });
    }
  }
  form.addEventListener("input", draw);
  draw();
}
