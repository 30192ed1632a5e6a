// Turns taps, clicks and keys on a grid into what the player means by them.

const LONG_PRESS_MS = 380;
const WOBBLE_PIXELS = 10;
const PAGE_ROWS = 10;

/**
 * `play` is told whether the gesture was the one for a flag.
 * @typedef {{play(cell: number, flags: boolean): void, moved(): void}} Sweeper
 * @typedef {import("./grid.js").Grid} Grid
 */

/** @type {(grid: Grid, sweeper: Sweeper) => void} */
export const followPointer = (grid, { play }) => {
  const { scroller } = grid;
  /** The latest press. Once it has flagged, the click or menu that follows it does nothing. */
  let press = { x: 0, y: 0, timer: 0, isSpent: false };
  const letGo = () => clearTimeout(press.timer);
  const playAt = (/** @type {Event} */ event, /** @type {boolean} */ flags) => {
    const cell = grid.cellOf(event);
    if (cell !== null) play(cell, flags);
  };
  const flagOnce = (/** @type {Event} */ event) => {
    letGo();
    if (!press.isSpent) playAt(event, true);
    press.isSpent = true;
  };

  scroller.addEventListener("pointerdown", (event) => {
    letGo();
    scroller.classList.remove("keyed");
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
    if (!press.isSpent || !event.detail) playAt(event, false);
  });
};

/** @type {(grid: Grid, field: import("./field.js").Field, sweeper: Sweeper) => void} */
export const followKeys = (grid, field, { play, moved }) =>
  grid.scroller.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, col] = field.placeOf(grid.cursor);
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
    if (!to && !["enter", " ", "f"].includes(key)) return;
    event.preventDefault();
    grid.scroller.classList.add("keyed");
    // No key acts on a cell that cannot be seen: the cursor comes to where the player is looking.
    if (!grid.shows(grid.cursor)) grid.cursor = field.cellNear(grid.middle);
    else if (to) grid.cursor = field.cellNear(to);
    else if (!event.repeat) play(grid.cursor, key === "f");
    if (to) grid.reveal(grid.cursor);
    moved();
  });
