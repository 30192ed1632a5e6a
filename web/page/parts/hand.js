// The player's own cards. Each keeps its button while it is held, so focus and motion carry on.

import { h } from "/dom.js";
import { fill } from "/fill.js";
import { IS_TOUCH } from "/gesture.js";
import { cardName, face } from "./cards.js";

/** The least of a card that shows, in pixels, so that a finger can pick it. */
const FINGER = { usual: 34, least: 27 };
const NARROWEST_CARD = 52;
const WIDEST_CARD = 150;
const FAN_DEGREES = 11;
const TALL = 1.4;
/** Room above the cards for one that is raised, as a part of a card's width. */
const LIFT = 0.22;

/**
 * @typedef {object} Holding
 * @property {number[]} cards From the left.
 * @property {number[] | null} playable Null unless the player is to choose.
 * @property {boolean} isLive Whether a tap on a playable card plays it.
 * @property {number | null} chosen
 * @property {(card: number) => {label: string, mark: Child} | null} [tag] What a card would do.
 */

/**
 * The largest cards that fit `count` into a box, in as many rows as a finger needs. If the
 * smallest do not fit, the `last` row is cut short.
 * @type {(count: number, width: number, height: number, finger: number) => {card: number, columns: number, across: number, down: number, last: number, height: number}}
 */
const arrange = (count, width, height, finger) => {
  for (let card = Math.min(WIDEST_CARD, Math.max(76, width / 4.4)); ; card -= 2) {
    const most = 1 + Math.floor((width - card) / Math.max(finger, card * 0.4));
    const rows = Math.ceil(count / Math.max(1, most));
    const columns = Math.ceil(count / rows);
    const across = Math.min(card * 0.78, (width - card) / Math.max(1, columns - 1));
    const down = card * (finger < FINGER.usual ? 0.6 : 0.74);
    const above = (rows - 1) * down + card * LIFT;
    if (above + card * TALL <= height || card <= NARROWEST_CARD) {
      const last = Math.max(down, Math.min(card * TALL, height - above));
      return { card, columns, across, down, last, height: above + last };
    }
  }
};

export class Hand {
  element = h("fieldset.hand", { "aria-label": "Your hand" });
  /** @type {Map<number, HTMLElement>} */
  #held = new Map();
  #play;

  /** @param {(card: number) => void} play */
  constructor(play) {
    this.#play = play;
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /** A held card's face. @param {number} card */
  face(card) {
    return this.#held.get(card)?.querySelector("span");
  }

  /** @param {number | null} [card] By default, one that can be played. */
  focus(card = null) {
    const playable =
      this.element.querySelector(".playable:focus") ?? this.element.querySelector(".playable");
    const first = playable ?? this.element.firstElementChild;
    const target = this.#held.get(card ?? -1) ?? first;
    // Before the first touch a browser would ring the card, which then looks chosen.
    const ring = IS_TOUCH ? { focusVisible: false } : {};
    if (target instanceof HTMLElement) target.focus({ preventScroll: true, ...ring });
  }

  /**
   * Lays the cards out with room for `count`.
   * @param {number} count
   * @param {number} height The most that it should take.
   * @param {number} limit The most that it can take.
   */
  fit(count, height, limit) {
    const room = /** @type {const} */ ([Math.max(1, count), this.element.clientWidth - 12, height]);
    const usual = arrange(...room, FINGER.usual);
    const layout = usual.height <= limit ? usual : arrange(...room, FINGER.least);
    const { card, columns, across, down, last } = layout;
    const { children } = this.element;
    this.element.style.setProperty("--card", `${card}px`);
    this.element.classList.toggle("fanned", children.length <= columns);
    this.element.classList.toggle("cut", last < card * TALL);
    this.element.style.height = `${layout.height}px`;
    [...children].forEach((node, index) => {
      const row = Math.floor(index / columns);
      const column = index % columns;
      const inRow = Math.min(columns, children.length - row * columns);
      const left = column * across - ((inRow - 1) * across + card) / 2;
      const { style } = /** @type {HTMLElement} */ (node);
      // A single row is held as a fan.
      const fromMiddle = inRow === children.length ? column - (inRow - 1) / 2 : 0;
      const tilt = fromMiddle * Math.min(2.2, FAN_DEGREES / inRow);
      const top = card * LIFT + row * down + (fromMiddle * across * tilt * Math.PI) / 360;
      style.setProperty("--tilt", `${tilt}deg`);
      // A button is only the part of its card that no other covers.
      Object.assign(style, {
        transition: style.transform ? "" : "none",
        transform: `translate(${left}px, ${top}px)`,
        width: `${column === inRow - 1 ? card : across}px`,
        height: `${(row + 1) * columns < children.length ? down : last}px`,
      });
    });
  }

  /** @param {Holding} holding */
  draw({ cards, playable, isLive, chosen, tag }) {
    for (const [card, node] of this.#held) {
      if (cards.includes(card)) continue;
      const neighbour = node.nextElementSibling ?? node.previousElementSibling;
      if (node === document.activeElement && neighbour instanceof HTMLElement) {
        neighbour.focus({ preventScroll: true });
      }
      node.remove();
      this.#held.delete(card);
    }
    this.element.classList.toggle("choosing", playable !== null);
    cards.forEach((card, index) => {
      const node = this.#held.get(card) ?? this.#take(card);
      const isPlayable = !!playable?.includes(card);
      const { label = "", mark = null } = tag?.(card) ?? {};
      node.classList.toggle("playable", isPlayable);
      node.classList.toggle("chosen", card === chosen);
      node.setAttribute("aria-disabled", `${!(isPlayable && isLive)}`);
      node.title = label;
      fill(/** @type {HTMLElement} */ (node.querySelector(".tag")), label, () => [mark]);
      const there = this.element.children[index] ?? null;
      if (there !== node) this.element.insertBefore(node, there);
    });
  }

  /** @param {number} card */
  #take(card) {
    const front = h("span.card", {}, face(card), h("span.tag", { "aria-hidden": "true" }));
    const node = h("button", { type: "button", "aria-label": cardName(card) }, front);
    node.addEventListener("click", () => {
      if (node.getAttribute("aria-disabled") === "false") this.#play(card);
    });
    this.#held.set(card, node);
    return node;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const from = /** @type {Element} */ (event.target);
    const to = {
      ArrowLeft: from.previousElementSibling,
      ArrowRight: from.nextElementSibling,
      Home: this.element.firstElementChild,
      End: this.element.lastElementChild,
    }[event.key];
    if (!(to instanceof HTMLElement)) return;
    event.preventDefault();
    to.focus();
  }
}
