// The middle of the felt: the stock, the pile, what must follow it, and which way play goes.

import { h, svg } from "/dom.js";
import { fill } from "/fill.js";
import { cardBack, shownCard, suitSign } from "/parts/cards.js";
import { counted } from "/phrases.js";
import { suitIndex } from "./words.js";

/** How many played cards peep out from under the top one. */
const BENEATH = 3;

export class Piles {
  #orbit = svg("svg", { class: "orbit", role: "img" }, svg("use", { href: "#orbit" }));
  #count = h("b");
  #backs = h("div.backs", {}, cardBack(), cardBack(), cardBack());
  #stock = h("div.stock", { role: "img" }, this.#backs, this.#count);
  #offer = h("span");
  /** It lies over the stock. */
  drawButton = h("button.draw", { type: "button" }, this.#offer);
  #heap = h("div.heap", { role: "group", "aria-label": "Pile" });
  #owed = h("b.owed");
  #follow = h("p.follow");
  element = h(
    "div.piles",
    {},
    this.#orbit,
    h("div.pile", {}, this.#stock, this.drawButton),
    h("div.pile", {}, this.#heap, this.#owed, this.#follow),
  );
  /** The latest played cards, the top one last. @type {Map<number, HTMLElement>} */
  #played = new Map();

  /** @param {() => void} draw */
  constructor(draw) {
    this.drawButton.addEventListener("click", draw);
  }

  /** Where the stock is on the screen. */
  get stockPlace() {
    return this.#backs.getBoundingClientRect();
  }

  /** A card that lies on the pile. @param {number} card */
  card(card) {
    return this.#played.get(card);
  }

  /** @param {Wire.ShedOffer | null} offer @param {boolean} isLive */
  offerDraw(offer, isLive) {
    const due = offer?.draw ?? 1;
    const { classList } = this.drawButton;
    fill(this.#offer, due, () => [due > 1 ? `Draw ${due}` : "Draw"]);
    this.drawButton.setAttribute("aria-disabled", `${!isLive}`);
    classList.toggle("offered", !!offer);
    classList.toggle("only", offer?.playable.length === 0);
    classList.toggle("owing", due > 1);
  }

  /** @param {{pile: number[], stock: number, position: Wire.Position}} state */
  draw({ pile, stock, position: { suit, owed, direction } }) {
    const shown = pile.slice(-1 - BENEATH);
    for (const [card, node] of this.#played) {
      if (shown.includes(card)) continue;
      node.remove();
      this.#played.delete(card);
    }
    for (const card of shown) {
      // Each card has a slant of its own, so that the pile looks the same to everybody.
      const node =
        this.#played.get(card) ?? h("div", { "--slant": ((card * 11) % 27) - 13 }, shownCard(card));
      node.setAttribute("aria-hidden", `${card !== shown.at(-1)}`);
      if (!this.#played.has(card)) this.#heap.append(node);
      this.#played.set(card, node);
    }
    this.#count.textContent = `${stock}`;
    this.#stock.dataset.depth = `${Math.min(stock, 3)}`;
    this.#stock.setAttribute("aria-label", `Stock: ${counted(stock, "card")}`);
    this.#orbit.setAttribute(
      "aria-label",
      `Play goes ${direction === "Up" ? "" : "anti"}clockwise`,
    );
    fill(this.#owed, owed, () => [
      owed > 0 && h("span", {}, `+${owed}`, h("span.unseen", {}, " cards owed")),
    ]);
    fill(this.#follow, suit, () => [
      suitSign(suitIndex(suit)),
      h("span.unseen", {}, "Follow "),
      suit.toLowerCase(),
    ]);
  }
}
