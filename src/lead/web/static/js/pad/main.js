// The score pad's forms work without scripts. These make them quicker, and safe on a bad network.

import { openDialog } from "../dialogs.js";
import { bindDeal } from "./deal.js";
import { sendInPlace } from "./sending.js";
import { bindTerms } from "./terms.js";
import { watch } from "./watching.js";

function bindForm() {
  const form = document.querySelector("#deal, #terms");
  if (!(form instanceof HTMLFormElement)) return;
  (form.id === "deal" ? bindDeal : bindTerms)(form);
  sendInPlace(form, bindForm);
}

bindForm();
if (document.querySelector("#watching")) watch();
if (location.hash === "#share") {
  history.replaceState(null, "", location.pathname);
  openDialog("share");
}
