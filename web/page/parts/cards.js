// Draws playing cards, on a face 100 wide and 140 high.

import { h, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const NUMBERS = "Two Three Four Five Six Seven Eight Nine Ten".split(" ");
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** For 2 to 10: the heights of pips that come in pairs, and of those down the middle. */
// biome-ignore format: a table
const PIPS = [
  [[], [34, 106]], [[], [34, 70, 106]], [[34, 106], []], [[34, 106], [70]], [[34, 70, 106], []],
  [[34, 70, 106], [52]], [[34, 70, 106], [52, 88]], [[28, 56, 84, 112], [70]],
  [[28, 56, 84, 112], [42, 98]],
];
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {(card: Card) => [string, string]} */
const parts = (card) => [card.slice(0, -1), card.slice(-1)];

/** @type {(card: Card) => string} */
export const cardName = (card) => {
  const [rank, suit] = parts(card);
  return `${RANKS[rank] ?? NUMBERS[Number(rank) - 2]} of ${SUITS[suit]}`;
};

/** @type {(suit: string, x: number, y: number, size: number, turned?: boolean) => SVGElement} */
const pip = (suit, x, y, size, turned = false) =>
  svg("use", {
    href: `#${suit}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    transform: turned && `rotate(180 ${x} ${y})`,
  });

/** @type {(rank: string, suit: string) => SVGElement[]} */
const middle = (rank, suit) => {
  if ("JQK".includes(rank)) {
    const half = { href: `#${rank}` };
    const frame = svg("rect", { class: "court", x: 28, y: 12, width: 44, height: 116, rx: 3 });
    return [frame, svg("use", half), svg("use", { ...half, transform: UPSIDE_DOWN })];
  }
  const layout = PIPS[Number(rank) - 2];
  if (!layout) return [pip(suit, 50, 70, 46)];
  const places = [
    ...layout[0].flatMap((y) => [37, 63].map((x) => [x, y])),
    ...layout[1].map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, 19, y > 70));
};

/**
 * A `plain` face has only a large rank and suit, to be read when small or far away.
 * @type {(card: Card, plain?: boolean) => SVGElement}
 */
export const face = (card, plain = false) => {
  const [rank, suit] = parts(card);
  const index = { href: `#rank-${rank}`, x: 15, y: 28 };
  const corner = (/** @type {string | null} */ transform) =>
    svg("g", { transform }, svg("use", index), pip(suit, 15, 43, 18));
  const marks = plain
    ? [svg("text", { x: 50, y: 60, class: "large" }, rank), pip(suit, 50, 99, 54)]
    : [...middle(rank, suit), corner(null), corner(UPSIDE_DOWN)];
  const paper = svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 });
  const attributes = { class: `face ${suit}`, viewBox: "0 0 100 140", "aria-hidden": "true" };
  return svg("svg", attributes, paper, ...marks);
};

/** @type {(card: Card, plain?: boolean) => HTMLElement} */
export const shownCard = (card, plain) =>
  h("span.card", { role: "img", "aria-label": cardName(card) }, face(card, plain));
