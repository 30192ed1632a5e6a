// What stands beside the field: the counters, everybody's progress, and the buttons.

import { avatar, button, h, icon } from "/dom.js";
import { fill } from "/fill.js";
import { listed, who } from "/phrases.js";
import { asClock } from "./words.js";

/** @typedef {import("./position.js").Position} Position */

/** @type {(spec: string, names: string[], value: number, max: number, state?: string) => HTMLElement} */
const bar = (spec, names, value, max, state) =>
  h(
    spec,
    {},
    h("span.faces", {}, ...names.map(avatar)),
    h("span.names", {}, ...listed(names)),
    h("small", {}, state ?? `${Math.floor((100 * value) / max)}%`),
    h("progress", { max, value, "aria-label": names.join(", ") }),
  );

export class Panel {
  #minesLeft = h("b");
  #time = h("b");
  #clock = h("span.gauge", { role: "timer" }, icon("clock"), this.#time);
  #counter = h(
    "span.gauge",
    {},
    icon("mines"),
    h("span.unseen", {}, "Mines left: "),
    this.#minesLeft,
  );
  #whose = h("span.gauge.whose");
  #rivals = h("ol.rivals", { "aria-label": "Progress" });
  #flag;
  #tools;
  parts;
  #stage;

  /** @param {Stage<import("./main.js").Types>} stage @param {() => void} toggleFlagging */
  constructor(stage, toggleFlagging) {
    this.#stage = stage;
    this.#flag = button("Flag", toggleFlagging, {}, "race");
    this.#tools = h(
      "div.tools",
      {},
      this.#flag,
      button("Hint", () => stage.hint(), {}, "hint"),
    );
    const gauges = h("div.gauges", {}, this.#counter, this.#clock, this.#whose);
    this.parts = [gauges, this.#rivals, this.#tools];
  }

  /**
   * While the table counts down, the clock shows that instead.
   * @param {Position} position
   * @param {{clock: number, timeLeft: number | null, flags: number, isFlagging: boolean}} now
   */
  draw(position, { clock, timeLeft, flags, isFlagging }) {
    const { players, seat, isReplay } = this.#stage;
    const { sweepers, safeCells, isRace, isOver, opened, racer } = position;
    const elapsed = isOver || isReplay ? position.millis : clock;
    const seconds = timeLeft === null ? Math.floor(elapsed / 1000) : Math.ceil(timeLeft / 1000);
    const [left, time] = [`${position.mines - flags}`, asClock(seconds)];
    fill(this.#minesLeft, left, () => [left]);
    fill(this.#time, time, () => [time]);
    this.#clock.classList.toggle("late", timeLeft !== null);
    const whose = racer === null || racer === seat ? null : players[racer];
    this.#whose.hidden = !whose;
    fill(this.#whose, whose, () => (whose ? [h("span", {}, who(whose), "'s field")] : []));
    this.#tools.hidden = !position.isPlayed;
    this.#flag.setAttribute("aria-pressed", `${isFlagging}`);
    fill(this.#rivals, [players, racer, sweepers.map(({ opened, out }) => [opened, out])], () => {
      if (!isRace) return [bar("li", players, opened, safeCells)];
      return sweepers.map(({ opened, out }, at) => {
        const spec = `li${out ? ".out" : ""}${at === racer ? ".own" : ""}`;
        return bar(spec, [players[at]], opened, safeCells, out ? "out" : undefined);
      });
    });
  }
}
