// A link holds its key after the #, which reaches no log, Referer header or link preview.

import { find } from "../dom.js";

function takeKey() {
  if (!location.hash) return;
  const form = find("#key-form", HTMLFormElement);
  find("#key-form [name=key]", HTMLInputElement).value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (form.hasAttribute("data-at-once")) form.requestSubmit(form.querySelector("button"));
}

takeKey();
addEventListener("hashchange", takeKey);
