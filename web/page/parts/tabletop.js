// Shares a card game's box between the felt and the hand: one above the other, or side by side on
// a phone that is held sideways.

import { h } from "/dom.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";

const LOW = 330;
/** The share of the height that the hand may take, unless a finger needs more. */
const HAND_SHARE = { usual: 0.25, narrow: 0.36 };
const NARROW = 600;

export class Tabletop {
  felt;
  hand;
  /** For a game's buttons, between the felt and the hand. */
  bar = h("div.bar");
  element;
  #near;
  #observer = new ResizeObserver(() => this.fit(this.#count));
  #count = 0;

  /**
   * @param {{players: string[], seat: number | null}} stage
   * @param {(card: number) => void} play
   */
  constructor({ players, seat }, play) {
    this.felt = new Felt(players, seat);
    this.hand = new Hand(play);
    this.#near = h("div.near", { hidden: seat === null }, this.bar, this.hand.element);
    this.element = h("div.tabletop", {}, this.felt.element, this.#near);
    this.#observer.observe(this.element);
  }

  /** Lays everything out, with room for `count` cards in the hand. @param {number} count */
  fit(count) {
    this.#count = count;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width) return;
    const isSideways = height < LOW && width > height * 1.5;
    this.element.classList.toggle("sideways", isSideways);
    const share = width < NARROW ? HAND_SHARE.narrow : HAND_SHARE.usual;
    const room = isSideways ? height - this.bar.offsetHeight : height * share;
    if (!this.#near.hidden) this.hand.fit(count, this.#near.clientWidth - 8, room);
    this.felt.fit(this.felt.element.clientWidth, this.felt.element.clientHeight);
  }

  close() {
    this.#observer.disconnect();
  }
}
