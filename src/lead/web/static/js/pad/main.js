// The score pad's forms work without scripts. These make them quicker, and keep the page up to date.

import { openDialog } from "../dialogs.js";
import { find } from "../dom.js";
import { showProblem } from "../sending.js";
import { bindDeal } from "./deal.js";
import { bindTerms } from "./terms.js";
import { lookOutForRemoval, watch } from "./watching.js";

function bindForm() {
  const form = document.querySelector("#deal, #terms");
  if (!(form instanceof HTMLFormElement)) return null;
  (form.id === "deal" ? bindDeal : bindTerms)(form);
  return form;
}

// A refusal comes with the pad as it now stands, and the form as it should now be sent.
document.addEventListener("refused", (event) => {
  const answer = /** @type {CustomEvent<Document>} */ (event).detail;
  const main = answer.querySelector("#scoring, #terms")?.closest("main");
  if (!main) return;
  event.preventDefault();
  document.title = answer.title;
  find("main").replaceWith(main);
  const form = bindForm();
  const notice = find("#error");
  if (form) showProblem(form, notice.textContent);
  else notice.scrollIntoView({ block: "center" });
});
// Going to the address that it is at already, a browser keeps its place in the page.
document.addEventListener("confirmed", () => scrollTo(0, 0));

bindForm();
if (document.querySelector("#watching")) watch();
if (document.querySelector("#scoring")) lookOutForRemoval();
if (location.hash === "#share") {
  history.replaceState(null, "", location.pathname);
  openDialog("share");
}
