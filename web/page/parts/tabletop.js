// Shares a card game's box between the felt and the hand: one above the other, or side by side on
// a phone that is held sideways.

import { h } from "/dom.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";

const LOW = 300;
/** The share of the height that the hand may take, unless a finger needs more. */
const HAND_SHARE = { usual: 0.27, narrow: 0.36 };
const NARROW = 600;
const LOWEST_FELT = 110;
const LATE_TAP_MS = 600;

/** Why the table has made the viewer's move. @type {(viewer?: Wire.Occupant) => string} */
export const whyMovedFor = (viewer) =>
  viewer?.presence === "here" ? "Your time ran out" : "You were not there";

export class Tabletop {
  felt;
  hand;
  element;
  #observer = new ResizeObserver(() => this.fit(this.#count));
  #count = 0;
  #hold = 0;
  #redraw;

  /**
   * @param {Pick<Stage, "players" | "seat" | "redraw">} stage
   * @param {(card: number) => void} play
   */
  constructor({ players, seat, redraw }, play) {
    this.#redraw = redraw;
    this.felt = new Felt(players, seat);
    this.hand = new Hand(play);
    this.hand.element.hidden = seat === null;
    this.element = h("div.tabletop", {}, this.felt.element, this.hand.element);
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
    if (isSideways) this.hand.fit(count, height, height);
    else this.hand.fit(count, height * share, height - LOWEST_FELT);
    this.felt.fit(this.felt.element.clientWidth, this.felt.element.clientHeight);
  }

  /** The table has moved for the player, whose own tap may be on its way down. */
  hold() {
    clearTimeout(this.#hold);
    this.#hold = window.setTimeout(() => {
      this.#hold = 0;
      this.#redraw();
    }, LATE_TAP_MS);
  }

  /** Whether a tap now would be meant for what is on the screen. @param {{isSteady: boolean}} now */
  isSteady({ isSteady }) {
    return isSteady && !this.#hold;
  }

  close() {
    this.#observer.disconnect();
  }
}
