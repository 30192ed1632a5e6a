// Turns taps, clicks and keys on the minefield into commands.

import { field, mark, placeOf, reveal, scroller } from "./grid.js";
import { send } from "./link.js";

const LONG_PRESS_MS = 380;
const WOBBLE_PIXELS = 10;
const PAGE_ROWS = 10;

/** Whether moves are taken at all, and whether a tap flags rather than steps. */
export const sweeping = { canMove: false, tapFlags: false };

/** The latest press. Once it has flagged, the click or menu that follows it does nothing. */
let press = { x: 0, y: 0, timer: 0, isSpent: false };

/** @type {(index: number, flags: boolean) => void} */
const play = (index, flags) => {
  const tile = field.tiles[index];
  if (!sweeping.canMove || !tile) return;
  mark("cursor", index);
  const [row, col] = placeOf(index);
  const covered = flags ? "flag" : tile === "#" && "step";
  const verb = "#F".includes(tile) ? covered : tile !== "0" && "chord";
  if (verb) send(`${verb} ${row + 1} ${col + 1}`);
};

/** @type {(event: Event) => number} */
const cellOf = ({ target }) => Number(/** @type {Element} */ (target).id.split("cell-")[1] ?? -1);

const letGo = () => clearTimeout(press.timer);

/** @type {(event: Event) => void} */
const flagOnce = (event) => {
  letGo();
  if (!press.isSpent) play(cellOf(event), true);
  press.isSpent = true;
};

scroller.addEventListener("pointerdown", (event) => {
  letGo();
  press = { x: event.clientX, y: event.clientY, timer: 0, isSpent: false };
  if (event.pointerType !== "mouse" && event.isPrimary) {
    press.timer = window.setTimeout(flagOnce, LONG_PRESS_MS, event);
  }
});
scroller.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (Math.hypot(clientX - press.x, clientY - press.y) > WOBBLE_PIXELS) letGo();
});
scroller.addEventListener("pointerup", letGo);
scroller.addEventListener("pointercancel", letGo);
scroller.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  flagOnce(event);
});
scroller.addEventListener("click", (event) => {
  // A screen reader's click has no press before it, and no count.
  if (!press.isSpent || !event.detail) play(cellOf(event), sweeping.tapFlags);
});

scroller.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [row, col] = placeOf(field.cursor);
  const key = event.key.toLowerCase();
  const to = {
    arrowup: [row - 1, col],
    arrowdown: [row + 1, col],
    arrowleft: [row, col - 1],
    arrowright: [row, col + 1],
    pageup: [row - PAGE_ROWS, col],
    pagedown: [row + PAGE_ROWS, col],
    home: [row, 0],
    end: [row, field.cols],
  }[key];
  if (to) {
    const [down, across] = [field.rows, field.cols].map((count, axis) =>
      Math.max(0, Math.min(count - 1, to[axis])),
    );
    mark("cursor", down * field.cols + across);
  } else if (["enter", " ", "f"].includes(key)) {
    if (!event.repeat) play(field.cursor, key === "f" || sweeping.tapFlags);
  } else return;
  event.preventDefault();
  reveal(field.cursor);
});
