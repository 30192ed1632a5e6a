// The minefield as an ARIA grid. Only the cells in and near view exist, and a move touches only
// those that it changed, so 255 by 255 costs no more than a screenful.

import { byId, h } from "./dom.js";

const SMALLEST_CELL = matchMedia("(pointer: coarse)").matches ? 34 : 26;
const LARGEST_CELL = 64;
/** The window moves in steps of this many cells, so that most scrolling builds nothing. */
const STRIDE = 4;
/** @type {Record<string, string>} */
const TILES = {
  "#": "hidden",
  F: "flagged",
  W: "wrongly flagged",
  X: "exploded",
  "*": "mine",
  0: "empty",
};

export const scroller = byId("scroller");
const ground = scroller.appendChild(h("div", { role: "rowgroup" }));

/** The field as the server last told it, and the cell that the keyboard is on. */
export const field = { rows: 0, cols: 0, tiles: [""], cursor: 0 };
/** @type {Map<number, HTMLElement>} */
let built = new Map();
let builtFor = "";
let side = SMALLEST_CELL;
/** @type {Record<string, number | null>} */
const marks = {};
/** The cells that a hint speaks of. They show their row and column. @type {number[]} */
let named = [];

/** @type {(index: number) => [number, number]} */
export const placeOf = (index) => [Math.floor(index / field.cols), index % field.cols];

/** @type {(index: number) => void} */
const paint = (index) => {
  const [node, tile, [row, col]] = [built.get(index), field.tiles[index], placeOf(index)];
  if (!node) return;
  node.dataset.tile = tile;
  if (named.includes(index)) node.dataset.place = `${row + 1} ${col + 1}`;
  else delete node.dataset.place;
  node.textContent = TILES[tile] ? "" : tile;
  node.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}: ${TILES[tile] ?? tile}`);
};

/** @type {(name: "cursor" | "last" | "hint", index: number | null) => void} */
export const mark = (name, index) => {
  built.get(marks[name] ?? -1)?.classList.remove(name);
  marks[name] = index;
  const node = built.get(index ?? -1);
  node?.classList.add(name);
  if (name !== "cursor") return;
  field.cursor = index ?? 0;
  if (node) scroller.setAttribute("aria-activedescendant", node.id);
  else scroller.removeAttribute("aria-activedescendant");
};

/** Shows a hint's cells, the one to play first. No cells is no hint. @type {(cells: number[]) => void} */
export const showHint = (cells) => {
  const before = named;
  named = cells;
  for (const index of [...before, ...cells]) paint(index);
  mark("hint", cells[0] ?? null);
};

/** @type {(scrolled: number, length: number, count: number) => [number, number]} */
const span = (scrolled, length, count) => {
  const first = Math.max(0, (Math.floor(scrolled / side / STRIDE) - 1) * STRIDE);
  return [first, Math.min(count, first + Math.ceil(length / side) + 3 * STRIDE)];
};

const build = () => {
  const [top, bottom] = span(scroller.scrollTop, scroller.clientHeight, field.rows);
  const [left, right] = span(scroller.scrollLeft, scroller.clientWidth, field.cols);
  const wanted = `${[top, bottom, left, right]}`;
  if (wanted === builtFor) return;
  const before = builtFor ? built : new Map();
  [built, builtFor] = [new Map(), wanted];
  const rows = [];
  for (let row = top; row < bottom; row++) {
    const line = h("div", { role: "row", "aria-rowindex": row + 1, "--row": row, "--col": left });
    for (let col = left; col < right; col++) {
      const index = row * field.cols + col;
      const node =
        before.get(index) ??
        h((row + col) % 2 ? "div.odd" : "div", {
          role: "gridcell",
          id: `cell-${index}`,
          "aria-colindex": col + 1,
        });
      built.set(index, line.appendChild(node));
      if (!before.has(index)) paint(index);
    }
    rows.push(line);
  }
  ground.replaceChildren(...rows);
  for (const name of /** @type {const} */ (["cursor", "last", "hint"])) mark(name, marks[name]);
};

const fit = () => {
  const { clientWidth, clientHeight } = byId("yard");
  const fitting = Math.floor(Math.min(clientWidth / field.cols, clientHeight / field.rows));
  side = Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, fitting));
  scroller.style.setProperty("--side", `${side}px`);
  build();
};

scroller.addEventListener("scroll", build);
new ResizeObserver(() => field.rows && fit()).observe(byId("yard"));

/**
 * Scrolls a cell to the middle: `always`, or if it is out of view.
 * @type {(index: number, always?: boolean) => void}
 */
export const reveal = (index, always) => {
  const [y, x] = placeOf(index).map((cells) => cells * side);
  const scroll = (/** @type {number[]} */ ...[at, from, length]) =>
    always || at < from || at + side > from + length ? at + (side - length) / 2 : from;
  const { scrollTop, scrollLeft, clientWidth, clientHeight } = scroller;
  scroller.scrollTo(scroll(x, scrollLeft, clientWidth), scroll(y, scrollTop, clientHeight));
  build();
};

/** @type {(size: Field, tiles: string) => void} */
export const layField = ({ rows, cols }, tiles) => {
  Object.assign(field, { rows, cols, tiles: [...tiles] });
  scroller.setAttribute("aria-rowcount", `${rows}`);
  scroller.setAttribute("aria-colcount", `${cols}`);
  ground.style.width = `calc(${cols} * var(--side))`;
  ground.style.height = `calc(${rows} * var(--side))`;
  builtFor = "";
  fit();
};

/** @type {(changes: [number, string][]) => void} */
export const changeTiles = (changes) => {
  for (const [index, tile] of changes) {
    field.tiles[index] = tile;
    paint(index);
    if (index === marks.hint) showHint([]);
  }
};
