// One game of mines or race: the field with what is laid over it, and the moves that gestures mean.

import { h } from "/dom.js";
import { FLAGGED, HIDDEN } from "./field.js";
import { Grid } from "./grid.js";
import { Overview } from "./overview.js";
import { Panel } from "./panel.js";
import { Position } from "./position.js";
import { followKeys, followPointer } from "./sweep.js";
import { prompt, summarise } from "./words.js";

/** @typedef {import("./main.js").Types} Types */
/** What outlives a reload. @typedef {{isFlagging: boolean, cursor: number, middle: number[]}} Kept */

/** Sizes of the scene's box, in pixels, at which the panel moves. */
const LOW = 340;
const WIDE = 640;

/** @implements {Scene<Types>} */
export class MinesScene {
  element;
  #stage;
  #position;
  #grid;
  #overview;
  #panel;
  #observer = new ResizeObserver(() => this.#stage.redraw());
  #isFlagging = false;
  #isDrawn = false;
  /** What the view was last moved to show. @type {unknown} */
  #followed = null;
  /** @type {import("./grid.js").Overlay["pins"]} */
  #pins = [];

  /** @param {Stage<Types>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#position = new Position(stage);
    const { field } = this.#position;
    this.#grid = new Grid(field);
    this.#overview = new Overview(field, (place) => this.#grid.centre(place));
    this.#panel = new Panel(stage, () => {
      this.#isFlagging = !this.#isFlagging;
      this.#keep();
      stage.redraw();
    });
    this.element = h(
      "div.sweeping",
      {},
      ...this.#panel.parts,
      this.#overview.element,
      this.#grid.element,
    );
    const sweeper = { play: this.#play.bind(this), moved: this.#drawView.bind(this) };
    followPointer(this.#grid, sweeper);
    followKeys(this.#grid, field, sweeper);
    this.#grid.scroller.addEventListener("scroll", sweeper.moved);
    this.#observer.observe(this.#grid.element);
  }

  /** @param {Wire.MinesStep} step */
  apply(step) {
    return this.#position.apply(step);
  }

  /** @param {Wire.Outcome} outcome @param {Wire.Aftermath} aftermath */
  end(outcome, aftermath) {
    this.#position.end(aftermath);
    return summarise(this.#stage, this.#position, outcome, aftermath);
  }

  /** @param {Now<Types>} now */
  draw(now) {
    const position = this.#position;
    const kept = /** @type {Kept | null} */ (this.#stage.kept);
    if (!this.#isDrawn) this.#isFlagging = !!kept?.isFlagging;
    const overlay = this.#overlay(now.pending);
    let { flags } = position.field;
    for (const [cell, tile] of overlay.tiles)
      flags += Number(tile === FLAGGED) - Number(position.field.tiles[cell] === FLAGGED);
    this.#panel.draw(position, { ...now, flags, isFlagging: this.#isFlagging });
    this.#arrange();
    if (this.#isDrawn) this.#follow();
    else this.#resume(kept);
    this.#isDrawn = true;
    this.#pins = overlay.pins;
    const view = this.#grid.draw(overlay);
    if (!this.#overview.element.hidden) this.#overview.draw(view, this.#pins);
    return prompt(this.#stage, position, now, this.#isFlagging);
  }

  focus() {
    this.#grid.scroller.focus({ preventScroll: true });
  }

  close() {
    this.#observer.disconnect();
  }

  #arrange() {
    const { isRace, isOver, isPlayed } = this.#position;
    const { classList, clientWidth: width, clientHeight: height } = this.element;
    const { seat, isReplay } = this.#stage;
    const isBlank = isRace && seat === null && !isReplay && !isOver;
    const isLow = !isBlank && !isOver && height < LOW && width > height * 1.4;
    classList.toggle("bars-only", isBlank);
    classList.toggle("over", isOver);
    classList.toggle("low", isLow);
    classList.toggle("wide", !isBlank && !isLow && width > WIDE);
    this.#grid.element.hidden = isBlank;
    this.#grid.fit(isPlayed);
    this.#overview.element.hidden = isBlank || this.#grid.isWhole;
    classList.toggle("whole", this.#grid.isWhole);
    // The overview takes room from the field.
    this.#grid.fit(isPlayed);
  }

  /** A player's view moves only to their hint and to the end. Anybody else's follows the play. */
  get #subject() {
    const { field, advice, isPlayed, last } = this.#position;
    if (!isPlayed) return { key: last, cell: last };
    return advice && { key: advice, cell: field.cellAt(advice.cell) };
  }

  /** @param {Kept | null} kept */
  #resume(kept) {
    const { field, last } = this.#position;
    this.#followed = this.#subject?.key;
    this.#grid.cursor = kept?.cursor ?? this.#subject?.cell ?? last;
    this.#grid.centre(kept?.middle ?? field.placeOf(this.#grid.cursor).map((at) => at + 0.5));
  }

  #follow() {
    const subject = this.#subject;
    if (!subject || subject.key === this.#followed) return;
    this.#followed = subject.key;
    this.#grid.cursor = subject.cell;
    this.#grid.reveal(subject.cell);
    this.#keep();
  }

  #drawView() {
    if (!this.#isDrawn) return;
    this.#keep();
    this.#overview.draw(this.#grid.draw(), this.#pins);
  }

  #keep() {
    /** @type {Kept} */
    const kept = {
      isFlagging: this.#isFlagging,
      cursor: this.#grid.cursor,
      middle: this.#grid.middle,
    };
    this.#stage.keep(kept);
  }

  /** The hint, the others' last moves, and moves that are on their way. @param {Wire.MinesAction[]} pending */
  #overlay(pending) {
    const { field, advice, sweepers, racer, isOver } = this.#position;
    const { players, seat } = this.#stage;
    /** @type {import("./grid.js").Overlay} */
    const { tiles, marks, pins } = { tiles: new Map(), marks: new Map(), pins: [] };
    if (advice) {
      for (const place of advice.numbers) marks.set(field.cellAt(place), "clue");
      for (const place of advice.mines) marks.set(field.cellAt(place), "mined");
      marks.set(field.cellAt(advice.cell), advice.risk > 0 ? "risky" : "safe");
    }
    for (const action of isOver ? [] : pending) {
      if (action.is === "Flag") {
        const cell = field.cellAt(action.cell);
        if (field.tiles[cell] >= HIDDEN) tiles.set(cell, action.set ? FLAGGED : HIDDEN);
        continue;
      }
      const cell = field.cellAt(action.value);
      for (const near of action.is === "Chord" ? field.around(cell) : [cell]) {
        if ((tiles.get(near) ?? field.tiles[near]) === HIDDEN) marks.set(near, "pressed");
      }
    }
    sweepers.forEach(({ last, out }, at) => {
      const isShown = at !== seat && last !== null && (!isOver || out === "mine" || at === racer);
      if (isShown) pins.push({ name: players[at], cell: last });
    });
    return { tiles, marks, pins };
  }

  /** @param {number} cell @param {boolean} isFlagGesture */
  #play(cell, isFlagGesture) {
    const { field, advice, isPlayed } = this.#position;
    if (!isPlayed) return;
    this.#grid.cursor = cell;
    this.#keep();
    const place = field.placeOf(cell);
    const tile = this.#grid.tile(cell);
    if (tile < HIDDEN) {
      if (tile > 0) this.#stage.act({ is: "Chord", value: place });
    } else if (isFlagGesture || this.#isFlagging) {
      this.#stage.act({ is: "Flag", cell: place, set: tile === HIDDEN });
    } else if (tile === HIDDEN) {
      this.#stage.act({ is: "Step", value: place });
    } else if (advice?.risk === 0 && field.cellAt(advice.cell) === cell) {
      this.#stage.act({ is: "Flag", cell: place, set: false });
      this.#stage.act({ is: "Step", value: place });
    }
  }
}
