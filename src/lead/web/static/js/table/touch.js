// Guards against what fingers do by accident.

/** @import { Table } from "./controller.js" */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

let pointerType = "";

/**
 * Whether a click came from a finger or a pen. Safari's clicks do not say so themselves.
 * @param {MouseEvent} click
 */
export const isTap = (click) => click.detail > 0 && ["touch", "pen"].includes(pointerType);

/** @param {MouseEvent} click */
const closedADialog = ({ target }) =>
  target instanceof Element && target.closest("dialog:not([open])") !== null;

/**
 * Once a tap has sent a command or closed a dialog, what lies under the finger changes. The
 * second half of a double tap is not meant for that, and is dropped.
 * @param {Table} table
 */
export function guardTaps(table) {
  /** @type {{click: MouseEvent, sent: number} | null} */
  let last = null;
  addEventListener("pointerdown", (event) => {
    pointerType = event.pointerType;
  });
  addEventListener(
    "click",
    (click) => {
      if (click.detail === 0) return;
      const repeats =
        last &&
        (table.sent > last.sent || closedADialog(last.click)) &&
        click.timeStamp - last.click.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(click.x - last.click.x, click.y - last.click.y) < DOUBLE_TAP_PX;
      if (repeats) {
        click.stopPropagation();
        click.preventDefault();
      } else last = { click, sent: table.sent };
    },
    { capture: true },
  );
}
