// A game of mines or race as one viewer knows it, folded from its steps.

import { counted, who } from "/phrases.js";
import { EXPLODED, Field, FLAGGED, HIDDEN, MINE } from "./field.js";

/**
 * @typedef {object} Sweeper
 * @property {number} opened How many safe cells.
 * @property {number | null} last Where they last moved, if the viewer saw it.
 * @property {"mine" | "retired" | null} out
 */

export class Position {
  field;
  mines;
  /** By seat. @type {Sweeper[]} */
  sweepers;
  /** Cells of a shared opening, which are nobody's work. */
  #given = 0;
  /** Where anything last happened. */
  last = 0;
  /** The clock at the last move, or at the end. */
  millis = 0;
  /** The viewer's last hint, until its cell is open. @type {Wire.Advice | null} */
  advice = null;
  isOver = false;
  /** Whose field a race shows: the viewer's, or in a replay the one whose moves are told. */
  racer;
  #stage;

  /** @param {Stage<import("./main.js").Types>} stage */
  constructor(stage) {
    const [rows, cols, mines] = stage.settings.size;
    this.#stage = stage;
    this.field = new Field(rows, cols);
    this.mines = mines;
    this.racer = this.isRace ? stage.seat : null;
    this.sweepers = stage.players.map(() => ({ opened: 0, last: null, out: null }));
  }

  get isRace() {
    return this.#stage.kind === "race";
  }

  get safeCells() {
    return this.field.tiles.length - this.mines;
  }

  /** How many safe cells are open on the field. */
  get opened() {
    if (this.isRace) return this.sweepers[this.racer ?? -1]?.opened ?? 0;
    return this.sweepers.reduce((sum, { opened }) => sum + opened, this.#given);
  }

  get isCleared() {
    return this.opened === this.safeCells;
  }

  /** Whether the viewer is still playing. */
  get isPlayed() {
    const { seat } = this.#stage;
    return seat !== null && !this.isOver && !this.sweepers[seat].out;
  }

  /**
   * Returns a line for the log. Ordinary moves have one only in a replay, or they would bury chat.
   * @param {Wire.MinesStep} step @returns {Words | undefined}
   */
  apply(step) {
    const { field } = this;
    const { seat, isReplay } = this.#stage;
    if (step.is === "Opening") {
      const cells = this.#open(step.patch);
      this.last = field.cellAt(step.at);
      if (this.isRace && seat !== null) this.sweepers[seat].opened = cells;
      else this.#given = cells;
      return;
    }
    const sweeper = this.sweepers[step.seat];
    const name = step.seat === seat ? "You" : who(this.#stage.players[step.seat]);
    if ("at" in step) {
      this.last = field.cellAt(step.at);
      this.millis = step.millis;
      sweeper.last = this.last;
      if (this.isRace) this.racer = step.seat;
    }
    const place = field.nameOf(this.last);
    switch (step.is) {
      case "Opened": {
        const cells = this.#open(step.patch);
        sweeper.opened += cells;
        return isReplay ? [name, ` opened ${counted(cells, "cell")} at ${place}`] : undefined;
      }
      case "Flagged":
        field.set(this.last, step.set ? FLAGGED : HIDDEN);
        return isReplay ? [name, step.set ? " flagged " : " took the flag off ", place] : undefined;
      case "Exploded":
        field.set(this.last, EXPLODED);
        sweeper.out = "mine";
        this.advice = null;
        return [name, ` stepped on a mine at ${place}`];
      case "Hinted":
        if (!step.advice) return [name, " took a hint"];
        this.advice = step.advice;
        this.#dropUsedAdvice();
        return [
          `Hint for ${field.nameOf(field.cellAt(step.advice.cell))}: ${step.advice.reason}. `,
          "A hint counts you as last in standings and rankings.",
        ];
      case "Gained":
        sweeper.opened += step.cells;
        return isReplay ? [name, ` opened ${counted(step.cells, "cell")}`] : undefined;
      case "Out":
        sweeper.out = step.by_mine ? "mine" : "retired";
        return [name, step.by_mine ? " stepped on a mine" : " stopped moving, and went out"];
    }
  }

  /** @param {Wire.Aftermath} aftermath */
  end({ mines, blasts, millis }) {
    const { field } = this;
    field.expose(
      mines.map((mine) => field.cellAt(mine)),
      this.isCleared ? FLAGGED : MINE,
    );
    for (const [seat, at] of blasts) {
      this.last = field.cellAt(at);
      this.sweepers[seat].last = this.last;
      field.set(this.last, EXPLODED);
    }
    this.millis = millis;
    this.advice = null;
    this.isOver = true;
  }

  /** Returns how many cells it opens. @param {Wire.Patch} patch */
  #open(patch) {
    let cell = 0;
    let cells = 0;
    for (const { skip, count, number } of patch) {
      cell += skip;
      for (const end = cell + count; cell < end; cell++) this.field.set(cell, number);
      cells += count;
    }
    this.#dropUsedAdvice();
    return cells;
  }

  #dropUsedAdvice() {
    const { field, advice } = this;
    if (advice && field.tiles[field.cellAt(advice.cell)] < HIDDEN) this.advice = null;
  }
}
