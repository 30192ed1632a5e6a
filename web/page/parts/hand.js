// The player's own cards. Each keeps its button while it is held, so focus and motion carry on.

import { cardName, face } from "./cards.js";
import { byId, h } from "./dom.js";
import { send } from "./link.js";

/** The most cards in a row on a phone, so that a finger can pick one. */
const ONE_ROW = 10;
const DECK = 52;

const hand = byId("hand");
/** @type {Map<Card, HTMLElement>} */
const held = new Map();

/** @type {(card: Card) => HTMLElement} */
const take = (card) => {
  const node = h("button.card", { type: "button", "aria-label": cardName(card) }, face(card));
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") === "false") send(`pass ${card}`);
  });
  held.set(card, node);
  return node;
};

hand.addEventListener("keydown", ({ key, target }) => {
  const from = /** @type {Element} */ (target);
  const to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[key];
  if (to instanceof HTMLElement) to.focus();
});

/** @type {(cards: Cards | null, isLive: boolean) => void} */
export const drawHand = (cards, isLive) => {
  const now = cards?.hand ?? [];
  for (const [card, node] of held) {
    if (now.includes(card)) continue;
    const neighbour = node.nextElementSibling ?? node.previousElementSibling;
    if (node === document.activeElement && neighbour instanceof HTMLElement) neighbour.focus();
    node.remove();
    held.delete(card);
  }
  hand.hidden = !now.length;
  if (!cards) return;
  hand.classList.toggle("choosing", cards.passable.length > 0);
  hand.style.setProperty("--count", `${now.length}`);
  // By the deal and not by the hand, which grows and shrinks in mid-round.
  const rows = Math.ceil(DECK / cards.received.length / ONE_ROW);
  hand.style.setProperty("--narrow", `${Math.ceil(now.length / rows)}`);
  now.forEach((card, index) => {
    const isArriving = isLive && !held.has(card);
    const node = held.get(card) ?? take(card);
    if (isArriving) node.classList.add("arriving");
    node.classList.toggle("chosen", card === cards.choice);
    node.setAttribute("aria-disabled", `${!cards.passable.includes(card)}`);
    if (hand.children[index] !== node) hand.insertBefore(node, hand.children[index] ?? null);
  });
};
