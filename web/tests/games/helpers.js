// What the games' tests share: known deals, and questions about what is on the screen.

import assert from "node:assert/strict";
import { layoutFile } from "../programs.js";

export const LOW_PHONE = { viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true };

const DECK = "2 3 4 5 6 7 8 9 10 J Q K A"
  .split(" ")
  .flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** A file for `--deck` that deals these hands, then the cards of `next`, then all the others. */
export const stackedDeck = (hands, next = "") => {
  const cards = hands.map((hand) => hand.split(" "));
  const dealt = cards[0].flatMap((_, at) => cards.map((hand) => hand[at]));
  const order = new Set([...dealt, ...next.split(" ").filter(Boolean), ...DECK]);
  return layoutFile([...order].reverse());
};

export const hand = (page) => page.getByRole("group", { name: "Your hand" }).getByRole("button");

export const namesOf = (cards) => cards.evaluateAll((all) => all.map((card) => card.ariaLabel));

export const flightCounter = () => {
  const { animate } = Element.prototype;
  window.flights = 0;
  Element.prototype.animate = function (...args) {
    window.flights++;
    return animate.apply(this, args);
  };
};

export const countFlights = (page) => page.evaluate(flightCounter);

/** Waits until cards have stopped moving. */
const stillness = (page) => page.waitForFunction(() => document.getAnimations().length === 0);

/** Each of `targets` is on the screen without scrolling, uncovered, and large enough for a finger. */
export const assertReachable = async (targets) => {
  await stillness(targets.page());
  await targets.page().locator(".shield").waitFor({ state: "detached" });
  const faults = await targets.evaluateAll((all) =>
    all.flatMap((target) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      // A tap's click, and so its shield, can come after the server's answer to it.
      const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
      const hit = stack.find((element) => !element.matches(".shield")) ?? null;
      const isGood = target.contains(hit) && Math.min(width, height) >= 26;
      return isGood ? [] : `${target.ariaLabel ?? target.textContent}: ${width} by ${height}`;
    }),
  );
  assert.notEqual(await targets.count(), 0);
  assert.deepEqual(faults, []);
};
