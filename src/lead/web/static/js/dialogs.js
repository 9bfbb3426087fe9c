import { find } from "./dom.js";

/**
 * Opens a dialog in place of any that is open.
 * @param {string} id
 */
export function openDialog(id) {
  closeDialogs();
  find(`#${id}`, HTMLDialogElement).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
