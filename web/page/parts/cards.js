// Names and draws playing cards, on a face 100 wide and 140 high. A card is its place in a new deck.

import { h, svg } from "/dom.js";

const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const RANK_NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(" ");
const SUIT_SIGNS = "♣♦♥♠";
/** Without it a phone draws a suit as an emoji, which takes no colour. */
const AS_TEXT = "\ufe0e";
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** For 2 to 10: the heights of pips that come in pairs, and of those down the middle. */
// biome-ignore format: a table
const PIPS = [
  [[], [34, 106]], [[], [34, 70, 106]], [[34, 106], []], [[34, 106], [70]], [[34, 70, 106], []],
  [[34, 70, 106], [52]], [[34, 70, 106], [52, 88]], [[28, 56, 84, 112], [70]],
  [[28, 56, 84, 112], [42, 98]],
];
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {(card: number) => number} */
export const rankOf = (card) => card >> 2;

/** @type {(card: number) => number} */
export const suitOf = (card) => card & 3;

/** As in `king`. @type {(rank: number) => string} */
export const rankName = (rank) => RANK_NAMES[rank].toLowerCase();

/** As in `King of spades`. @type {(card: number) => string} */
export const cardName = (card) => `${RANK_NAMES[rankOf(card)]} of ${SUIT_NAMES[suitOf(card)]}`;

/** As in `K♠`, for a line of text. @type {(card: number) => HTMLElement} */
export const shortCard = (card) =>
  h(`b.short.suit-${suitOf(card)}`, {}, RANKS[rankOf(card)] + SUIT_SIGNS[suitOf(card)] + AS_TEXT);

/** @type {(suit: number, x: number, y: number, size: number, turned?: boolean) => SVGElement} */
const pip = (suit, x, y, size, turned = false) =>
  svg("use", {
    href: `#suit-${suit}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    transform: turned && `rotate(180 ${x} ${y})`,
  });

/** A suit's sign by itself. @type {(suit: number) => SVGElement} */
export const suitSign = (suit) =>
  svg(
    "svg",
    { class: `sign suit-${suit}`, viewBox: "0 0 20 20", "aria-hidden": "true" },
    pip(suit, 10, 10, 20),
  );

/** @type {(rank: number, suit: number) => SVGElement[]} */
const middle = (rank, suit) => {
  if (RANKS[rank] === "A") return [pip(suit, 50, 70, 46)];
  if (rank >= PIPS.length) {
    const half = { href: `#court-${RANKS[rank]}` };
    const frame = svg("rect", { class: "court", x: 28, y: 12, width: 44, height: 116, rx: 3 });
    return [frame, svg("use", half), svg("use", { ...half, transform: UPSIDE_DOWN })];
  }
  const [paired, single] = PIPS[rank];
  const places = [
    ...paired.flatMap((y) => [37, 63].map((x) => [x, y])),
    ...single.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, 18, y > 70));
};

/** @type {(suit: number, marks: SVGElement[]) => SVGElement} */
const paper = (suit, marks) =>
  svg(
    "svg",
    { class: `face suit-${suit}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    ...marks,
  );

/** @type {(card: number) => SVGElement} */
export const face = (card) => {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const index = { href: `#rank-${RANKS[rank]}`, x: 15.5, y: 29 };
  const corners = [null, UPSIDE_DOWN].map((transform) =>
    svg("g", { transform }, svg("use", index), pip(suit, 15.5, 44, 19)),
  );
  return paper(suit, [...middle(rank, suit), ...corners]);
};

/** @type {(card: number, drawing: SVGElement) => HTMLElement} */
const labelled = (card, drawing) =>
  h("span.card", { role: "img", "aria-label": cardName(card) }, drawing);

/** @type {(card: number) => HTMLElement} */
export const shownCard = (card) => labelled(card, face(card));

/** Only a large rank and suit, to be read when small or far away. @type {(card: number) => HTMLElement} */
export const plainCard = (card) => {
  const rank = svg("text", { x: 50, y: 60, class: "large" }, RANKS[rankOf(card)]);
  return labelled(card, paper(suitOf(card), [rank, pip(suitOf(card), 50, 99, 54)]));
};

/** @type {() => HTMLElement} */
export const cardBack = () => h("span.card.back");

/** Cards that overlap in a row. @type {(cards: number[]) => HTMLElement} */
export const fan = (cards) => h("span.fan", {}, ...cards.map(shownCard));
