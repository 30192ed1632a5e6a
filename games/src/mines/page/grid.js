// The minefield as an ARIA grid. Only the cells in and near view exist, and a move touches only
// those that it changed, so 255 by 255 costs no more than a screenful.

import { avatar, h, svg } from "/dom.js";
import { fill } from "/fill.js";
import { IS_TOUCH } from "/gesture.js";
import { capitalised } from "/phrases.js";
import { HIDDEN, MINE } from "./field.js";

/** A cell's side in pixels: the least at which a whole field is played or watched, and otherwise. */
const SIDE = { played: IS_TOUCH ? 26 : 20, watched: 10, scrolled: IS_TOUCH ? 34 : 28, most: 84 };
/** The rail, which shows only where the field ends. */
const RAIL = 5;
/** The window moves in steps of this many cells, so that most scrolling builds nothing. */
const STRIDE = 4;
const TILE_NAMES = [
  "empty",
  ..."12345678",
  "hidden",
  "flagged",
  "wrongly flagged",
  "mine",
  "exploded",
];

/**
 * What is drawn over the field for now.
 * @typedef {object} Overlay
 * @property {Map<number, number>} tiles In place of the field's own.
 * @property {Map<number, string>} marks A cell's `data-mark`.
 * @property {{name: string, cell: number}[]} pins Where other players last moved.
 */

/** A cell's element, and what it was last painted as. @typedef {{node: HTMLElement, tile?: number, mark?: string, isCursor?: boolean}} Built */

/** @typedef {{top: number, left: number, rows: number, cols: number}} View In cells. */

let grids = 0;

/** Pictures come from the document, so that a flag shows even while the link is down. @type {(tile: number) => Node | string} */
const contentOf = (tile) => {
  if (tile <= HIDDEN) return tile > 0 && tile < HIDDEN ? `${tile}` : "";
  return svg(
    "svg",
    { "aria-hidden": "true" },
    svg("use", { href: tile < MINE ? "#tile-flag" : "#tile-mine" }),
  );
};

export class Grid {
  #rows = h("div", { role: "rowgroup" });
  #pins = h("div.pins", { "aria-hidden": "true" });
  #ground = h("div.ground", {}, this.#rows, this.#pins);
  scroller = h(
    "div.scroller",
    { role: "grid", tabindex: 0, "aria-label": "Minefield" },
    this.#ground,
  );
  #frame = h("div.frame", {}, this.scroller);
  element = h("div.yard", {}, this.#frame);
  /** The cell that the keyboard is on. */
  cursor = 0;
  /** @type {Overlay} */
  #overlay = { tiles: new Map(), marks: new Map(), pins: [] };
  /** @type {Map<number, Built>} */
  #built = new Map();
  #builtFor = "";
  #side = 0;
  #field;
  #idPrefix = `grid-${grids++}-`;

  /** @param {import("./field.js").Field} field */
  constructor(field) {
    this.#field = field;
    this.scroller.setAttribute("aria-rowcount", `${field.rows}`);
    this.scroller.setAttribute("aria-colcount", `${field.cols}`);
    this.#rows.style.width = `calc(${field.cols} * var(--side))`;
    this.#rows.style.height = `calc(${field.rows} * var(--side))`;
  }

  /** The cell that an event came to, if any. @param {Event} event */
  cellOf({ target }) {
    const { id } = /** @type {Element} */ (target);
    return id.startsWith(this.#idPrefix) ? Number(id.slice(this.#idPrefix.length)) : null;
  }

  /** A cell's tile as the player sees it. @param {number} cell */
  tile(cell) {
    return this.#overlay.tiles.get(cell) ?? this.#field.tiles[cell];
  }

  /** @returns {View} */
  get view() {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = this.scroller;
    const side = this.#side || 1;
    const [top, left] = [scrollTop, scrollLeft].map((scrolled) => (scrolled - RAIL) / side);
    return { top, left, rows: clientHeight / side, cols: clientWidth / side };
  }

  get middle() {
    const { top, left, rows, cols } = this.view;
    return [top + rows / 2, left + cols / 2];
  }

  get isWhole() {
    const { rows, cols } = this.view;
    return rows >= this.#field.rows && cols >= this.#field.cols;
  }

  /** Whether at least most of a cell is in view. @param {number} cell */
  shows(cell) {
    const [row, col] = this.#field.placeOf(cell).map((at) => at + 0.5);
    const { top, left, rows, cols } = this.view;
    return row > top && row < top + rows && col > left && col < left + cols;
  }

  /** Sizes the cells for the room that there is. @param {boolean} isPlayed */
  fit(isPlayed) {
    const { clientWidth, clientHeight } = this.element;
    const { rows, cols } = this.#field;
    const whole = Math.min((clientWidth - 2 * RAIL) / cols, (clientHeight - 2 * RAIL) / rows);
    const fits = whole >= (isPlayed ? SIDE.played : SIDE.watched);
    const side = fits ? Math.floor(Math.min(SIDE.most, whole)) : SIDE.scrolled;
    if (side === this.#side) return;
    this.#side = side;
    this.scroller.style.setProperty("--side", `${side}px`);
  }

  /** Scrolls a place, in cells and parts of them, to the middle. @param {number[]} place */
  centre([row, col]) {
    const { rows, cols } = this.view;
    const pixels = (/** @type {number} */ cells) => Math.round(RAIL + cells * this.#side);
    this.scroller.scrollTo(pixels(col - cols / 2), pixels(row - rows / 2));
  }

  /** Scrolls as little as brings a cell and its neighbours into view. @param {number} cell */
  reveal(cell) {
    const { rows, cols } = this.view;
    const reach = [rows, cols].map((length) => Math.max(0, length / 2 - 1.7));
    const place = this.#field.placeOf(cell).map((at) => at + 0.5);
    const within = (/** @type {number} */ at, /** @type {number} */ axis) =>
      Math.max(place[axis] - reach[axis], Math.min(place[axis] + reach[axis], at));
    this.centre(this.middle.map(within));
  }

  /** Returns the view that it drew. @param {Overlay} [overlay] By default, the last one. */
  draw(overlay = this.#overlay) {
    this.#overlay = overlay;
    const view = this.view;
    this.#build(view);
    for (const [cell, built] of this.#built) this.#paint(cell, built);
    const cursor = this.#built.get(this.cursor)?.node;
    if (cursor) this.scroller.setAttribute("aria-activedescendant", cursor.id);
    else this.scroller.removeAttribute("aria-activedescendant");
    const more = {
      up: view.top > 0,
      left: view.left > 0,
      down: view.top + view.rows < this.#field.rows,
      right: view.left + view.cols < this.#field.cols,
    };
    for (const [way, isMore] of Object.entries(more)) this.#frame.classList.toggle(way, isMore);
    fill(this.#pins, overlay.pins, () =>
      overlay.pins.map(({ name, cell }) => {
        const [row, col] = this.#field.placeOf(cell);
        return h("span", { "--row": row, "--col": col }, avatar(name));
      }),
    );
    return view;
  }

  /** @param {number} cell @param {Built} built */
  #paint(cell, built) {
    const tile = this.tile(cell);
    const mark = this.#overlay.marks.get(cell) ?? "";
    const isCursor = cell === this.cursor;
    const { node } = built;
    if (mark !== built.mark) node.dataset.mark = built.mark = mark;
    if (isCursor !== built.isCursor) built.isCursor = node.classList.toggle("cursor", isCursor);
    if (tile === built.tile) return;
    built.tile = tile;
    node.dataset.tile = TILE_NAMES[tile];
    node.replaceChildren(contentOf(tile));
    node.setAttribute(
      "aria-label",
      `${capitalised(this.#field.nameOf(cell))}: ${TILE_NAMES[tile]}`,
    );
  }

  /** @param {View} view */
  #build(view) {
    const span = (/** @type {number[]} */ ...[from, length, count]) => {
      const first = Math.max(0, (Math.floor(from / STRIDE) - 1) * STRIDE);
      return [first, Math.min(count, first + Math.ceil(length) + 3 * STRIDE)];
    };
    const [top, bottom] = span(view.top, view.rows, this.#field.rows);
    const [left, right] = span(view.left, view.cols, this.#field.cols);
    const wanted = `${[top, bottom, left, right]}`;
    if (wanted === this.#builtFor) return;
    const before = this.#built;
    this.#built = new Map();
    this.#builtFor = wanted;
    const lines = [];
    for (let row = top; row < bottom; row++) {
      const place = { "aria-rowindex": row + 1, "--row": row, "--col": left };
      const line = h("div", { role: "row", "data-rapid": "", ...place });
      for (let col = left; col < right; col++) {
        const cell = this.#field.cellAt([row, col]);
        const attributes = {
          role: "gridcell",
          id: this.#idPrefix + cell,
          "aria-colindex": col + 1,
        };
        const built = before.get(cell) ?? {
          node: h((row + col) % 2 ? "div.odd" : "div", attributes),
        };
        line.append(built.node);
        this.#built.set(cell, built);
      }
      lines.push(line);
    }
    this.#rows.replaceChildren(...lines);
  }
}
