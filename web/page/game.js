// One game, live or replayed: its events go to a scene of the game's own module.

import { games } from "/catalogue.js";

/** The game's own value inside a wrapper that names the game. @type {(any: object) => any} */
export const own = (any) => ("value" in any ? any.value : null);

/** Such as "Sets, 8 rounds". @type {(settings: Wire.Settings) => string} */
export const describe = (settings) => {
  const { title, module } = games[settings.is];
  return [title, module.describe(own(settings))].filter(Boolean).join(", ");
};

/** @typedef {Pick<Stage, "isReplay" | "act" | "hint" | "redraw" | "kept" | "keep">} Hooks */

export class Game {
  /** How many events it has taken in. */
  events = 1;
  /** @type {{outcome: Wire.Outcome, summary: Summary} | null} */
  result = null;
  /** @type {Wire.Turn | null} */
  #turn = null;
  #turnCameAt = 0;

  /**
   * @param {Wire.Began} began
   * @param {Hooks} hooks
   */
  constructor({ lineup, seat, dealt }, hooks) {
    const { key, settings, players } = lineup;
    this.key = key;
    this.seat = seat;
    this.settings = settings;
    this.players = [...players];
    this.scene = games[settings.is].module.open({
      kind: settings.is,
      settings: own(settings),
      dealt: own(dealt),
      players: this.players,
      seat,
      ...hooks,
    });
  }

  /** It has been told everything up to a turn or its end, and so is worth drawing. */
  get isCaughtUp() {
    return !!(this.#turn || this.result);
  }

  /**
   * Returns a line for the log, if there is one.
   * @param {Exclude<Wire.Event, {is: "Began"}>} event
   * @returns {Words | undefined}
   */
  apply(event) {
    this.events++;
    if (event.is === "Step") return this.scene.apply(own(event.value));
    if (event.is === "Handed") this.players[event.seat] = event.to;
    else {
      const { outcome, shown } = event.value;
      this.result = { outcome, summary: this.scene.end(outcome, own(shown)) };
    }
    return undefined;
  }

  /** @param {Wire.Turn} turn */
  takeTurn(turn) {
    this.#turn = turn;
    this.#turnCameAt = Date.now();
  }

  /**
   * The turn, with its times brought up to date. The clock runs through a pause, as the server's does.
   * @returns {Pick<Now, "awaited" | "offer" | "clock" | "timeLeft">}
   */
  now() {
    const { awaited = [], offer = null, clock = 0, time_left: left = null } = this.#turn ?? {};
    const passed = this.result || !this.#turn ? 0 : Date.now() - this.#turnCameAt;
    return {
      awaited: this.result ? [] : awaited,
      offer: offer && own(offer),
      clock: clock + passed,
      timeLeft: left === null || this.result ? null : Math.max(0, left - passed),
    };
  }
}
