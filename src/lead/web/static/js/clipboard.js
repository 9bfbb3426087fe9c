/**
 * Copies a field's text, and leaves it selected in case the browser refuses.
 * @param {HTMLInputElement} field
 * @returns {boolean} whether it was copied
 */
export function copyField(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  // The Clipboard API is missing over plain HTTP on a home network; this works everywhere.
  return document.execCommand("copy");
}
