// Asks which suit an ace calls.

import { button, h } from "/dom.js";
import { SUIT_NAMES, suitOf, suitSign } from "/parts/cards.js";
import { capitalised } from "/phrases.js";

export class Picker {
  #choices;
  element;

  /** @param {(suit: Wire.Suit) => void} call @param {() => void} cancel */
  constructor(call, cancel) {
    this.#choices = SUIT_NAMES.map((name, suit) => {
      const held = h("small");
      const node = h("button", { type: "button" }, suitSign(suit), capitalised(name));
      node.addEventListener("click", () => call(/** @type {Wire.Suit} */ (name.toUpperCase())));
      return { node, held };
    });
    const suits = h(
      "div",
      {},
      ...this.#choices.map(({ node }) => node),
      ...this.#choices.map(({ held }) => held),
    );
    const attributes = { "aria-label": "Call a suit", hidden: "" };
    this.element = h(
      "fieldset.picker",
      attributes,
      h("b", {}, "Call a suit"),
      suits,
      button("Cancel", cancel),
    );
    this.element.addEventListener("keydown", ({ key, target }) => {
      const from = /** @type {Element} */ (target);
      const to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[
        key
      ];
      if (to instanceof HTMLButtonElement) to.focus();
      if (key === "Escape") cancel();
    });
  }

  /** @param {number[] | null} rest The hand without the ace, or null to hide. @param {boolean} isLive */
  draw(rest, isLive) {
    const isOpening = rest && this.element.hidden;
    this.element.hidden = !rest;
    if (!rest) return;
    this.#choices.forEach(({ node, held }, suit) => {
      held.textContent = `you hold ${rest.filter((card) => suitOf(card) === suit).length}`;
      node.setAttribute("aria-disabled", `${!isLive}`);
    });
    if (isOpening) this.#choices[0].node.focus({ preventScroll: true });
  }
}
