// Shows one case of How to play's worked score at a time. Without scripts, all are shown.

import { find } from "./dom.js";

const form = find("#worked", HTMLFormElement);

function draw() {
  const chosen = [...new FormData(form).values()].join(" ");
  for (const each of form.querySelectorAll("[data-case]")) {
    each.toggleAttribute("hidden", each.getAttribute("data-case") !== chosen);
  }
}

find("#worked .row").hidden = false;
form.addEventListener("change", draw);
draw();
