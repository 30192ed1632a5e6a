// A finished game, drawn by its own module, a move at a time.

import { button, h, iconButton, input } from "./dom.js";
import { fill, fillWith } from "./fill.js";
import { redraw } from "./frame.js";
import { Game } from "./game.js";
import { showRecords } from "./records.js";
import { resultOf } from "./result.js";
import { SceneBox } from "./scene-box.js";
import { session } from "./session.js";
import { showSheet } from "./sheet.js";
import { wordDenial } from "./words.js";

const MOVE_MS = 700;
const HOOKS = { isReplay: true, act() {}, hint() {}, redraw, kept: null, keep() {} };

class Replay {
  #began;
  #events;
  #game;
  /** What the latest move was. @type {Words} */
  #words = [];
  /** It has gone forward by one move since it was drawn. */
  #isLive = false;
  #player = 0;
  #scene = h("div.scene");
  #box = new SceneBox(this.#scene);
  #result = h("div.felt.result", { role: "group", "aria-label": "How it ended", tabindex: 0 });
  #caption = h("p.caption", { role: "status" });
  #slider;
  #play;

  /**
   * @param {Wire.Began} began
   * @param {Exclude<Wire.Event, {is: "Began"}>[]} events
   */
  constructor(began, events) {
    this.#began = began;
    this.#events = events;
    this.#game = new Game(began, HOOKS);
    this.#slider = input({ type: "range", max: events.length, value: 0, "aria-label": "Move" });
    this.#slider.addEventListener("input", () => this.#stopAt(this.#slider.valueAsNumber));
    this.#play = iconButton(
      "Play",
      () => (this.#player ? this.#stopAt(this.#at) : this.#run()),
      "play",
    );
    this.element = h(
      "div.replay",
      {},
      h("div.stage", {}, this.#scene, this.#result),
      this.#caption,
      h(
        "div.transport",
        { "data-repeat": true },
        this.#slider,
        iconButton("To the start", () => this.#stopAt(0), "first"),
        iconButton("Previous move", () => this.#stopAt(this.#at - 1), "back"),
        this.#play,
        iconButton("Next move", () => this.#stopAt(this.#at + 1), "next"),
        iconButton("To the end", () => this.#stopAt(events.length), "last"),
      ),
    );
  }

  /** How many moves have been made. */
  get #at() {
    return this.#game.events - 1;
  }

  /** @param {number} wanted */
  #seek(wanted) {
    this.#isLive = wanted === this.#at + 1;
    if (wanted < this.#at) {
      this.#game.scene.close();
      this.#game = new Game(this.#began, HOOKS);
      this.#words = [];
    }
    for (const event of this.#events.slice(this.#at, Math.max(0, wanted))) {
      this.#words = this.#game.apply(event) ?? [];
    }
    redraw();
  }

  /** @param {number} wanted */
  #stopAt(wanted) {
    clearTimeout(this.#player);
    this.#player = 0;
    this.#seek(wanted);
  }

  #run() {
    this.#seek(this.#game.result ? 0 : this.#at + 1);
    const goesOn = !this.#game.result && this.element.isConnected;
    this.#player = goesOn ? window.setTimeout(() => this.#run(), MOVE_MS) : 0;
  }

  draw() {
    const game = this.#game;
    const hasScene = !game.result || !!game.result.summary.keepsScene;
    const hasMoved = this.#result.hidden === !!game.result;
    this.#scene.hidden = !hasScene;
    this.#result.hidden = !game.result;
    fill(this.#result, !game.result, () => resultOf(game));
    this.#box.show(hasScene ? game.scene.element : null, hasMoved);
    const now = { pending: [], occupants: [], isSteady: true };
    if (hasScene) game.scene.draw({ ...game.now(), ...now, isLive: this.#isLive });
    this.#isLive = false;
    const count = h("small", {}, `${this.#at} of ${this.#events.length} `);
    fill(this.#caption, this.#at, () => [count, ...this.#words]);
    this.#slider.value = `${this.#at}`;
    this.#play.setAttribute("aria-pressed", `${!!this.#player}`);
  }
}

/** @param {number} id */
export const showReplay = async (id) => {
  /** @type {Replay | null} */
  let replay = null;
  /** @type {Words} */
  let words = ["Loading…"];
  const status = h("p.empty");
  const back = button("All records", () => showRecords(), { class: "quiet" }, "back");
  const draw = (/** @type {HTMLElement} */ body) => {
    fill(body, !replay, () => [replay?.element ?? status, back]);
    if (replay) replay.draw();
    else fillWith(status, session.isReady ? words : ["The connection is down."]);
  };
  showSheet({ title: `Game ${id}`, draw, isWide: true });

  const { denied, answers } = await session.query({ is: "Replay", value: id });
  const [first, ...rest] = answers.flatMap((one) => (one.is === "Replayed" ? one.value : []));
  if (denied) words = wordDenial(denied);
  else if (first?.is === "Began") {
    replay = new Replay(
      first.value,
      rest.filter((event) => event.is !== "Began"),
    );
  }
  redraw();
};
