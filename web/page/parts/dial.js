// A ring that empties as a turn runs out, or fills as a game goes on.

import { h } from "/dom.js";

const LATE_SECONDS = 5;

/**
 * What is left of the turn, if it is a person's. Nobody waits for a bot or an idle player.
 * @type {(now: Pick<Now, "timeLeft" | "occupants">, awaited: number[]) => number | null}
 */
export const timeLeftFor = ({ timeLeft, occupants }, awaited) =>
  awaited.some((seat) => ["here", "away"].includes(occupants[seat]?.presence)) ? timeLeft : null;

export class Dial {
  #above = h("small");
  #figure = h("b");
  #below = h("small");
  element = h("div.dial", {}, this.#above, this.#figure, this.#below);
  /** The most that was left of any turn, which is a whole ring. */
  #longest = 1;

  /** @param {number} millis */
  countDown(millis) {
    const seconds = Math.ceil(millis / 1000);
    this.#longest = Math.max(this.#longest, seconds);
    this.show("", seconds, seconds === 1 ? "second" : "seconds", seconds / this.#longest);
    this.element.setAttribute("role", "timer");
    this.element.classList.toggle("late", seconds <= LATE_SECONDS);
  }

  /** @param {string} above @param {number} figure @param {string} below @param {number} part */
  show(above, figure, below, part) {
    this.#above.textContent = above;
    this.#figure.textContent = `${figure}`;
    this.#below.textContent = below;
    this.element.style.setProperty("--part", `${part}`);
    this.element.removeAttribute("role");
    this.element.classList.remove("late");
  }
}
