// What is known of a minefield. A cell is its index, row by row.

/** A tile below these is open, and is its number. */
export const HIDDEN = 9;
export const FLAGGED = 10;
export const WRONG_FLAG = 11;
export const MINE = 12;
export const EXPLODED = 13;

export class Field {
  flags = 0;
  /** Counts changes, so that a picture can tell whether it is stale. */
  version = 0;
  tiles;

  /** @param {number} rows @param {number} cols */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.tiles = new Uint8Array(rows * cols).fill(HIDDEN);
  }

  /** @param {number[]} place A row and a column, from zero. */
  cellAt([row, col]) {
    return row * this.cols + col;
  }

  /** The nearest cell to a place that may be off the field. @param {number[]} place */
  cellNear([row, col]) {
    const within = (/** @type {number} */ at, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, Math.floor(at)));
    return this.cellAt([within(row, this.rows), within(col, this.cols)]);
  }

  /** @param {number} cell @returns {[number, number]} */
  placeOf(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  /** As in `row 3, column 7`. @param {number} cell */
  nameOf(cell) {
    const [row, col] = this.placeOf(cell);
    return `row ${row + 1}, column ${col + 1}`;
  }

  /** A cell and those that touch it, some more than once. @param {number} cell */
  around(cell) {
    const [row, col] = this.placeOf(cell);
    const steps = [-1, 0, 1];
    return steps.flatMap((down) =>
      steps.map((across) => this.cellNear([row + down, col + across])),
    );
  }

  /** @param {number} cell @param {number} tile */
  set(cell, tile) {
    const isFlag = (/** @type {number} */ it) => Number(it === FLAGGED || it === WRONG_FLAG);
    this.flags += isFlag(tile) - isFlag(this.tiles[cell]);
    this.tiles[cell] = tile;
    this.version++;
  }

  /** Shows where the mines were, and which flags were wrong. @param {number[]} mines @param {number} as Their tile. */
  expose(mines, as) {
    const mined = new Set(mines);
    this.tiles.forEach((tile, cell) => {
      if (tile === HIDDEN && mined.has(cell)) this.set(cell, as);
      if (tile === FLAGGED && !mined.has(cell)) this.set(cell, WRONG_FLAG);
    });
  }
}
