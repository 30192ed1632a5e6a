// The game that both peers play: a deal, and cards passed round the table for ever.
const CARDS = 52;

/** @param {number} seats */
export const handSize = (seats) => Math.floor(CARDS / seats);

/**
 * @param {number} seats
 * @param {() => number} random Returns a number in [0, 1).
 * @returns {number[][]}
 */
export function deal(seats, random = Math.random) {
  const deck = Array.from({ length: CARDS }, (_, card) => card);
  for (let i = deck.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return Array.from({ length: seats }, () => deck.splice(0, handSize(seats)));
}

/**
 * Moves a card to the end of the next hand.
 * @param {number[][]} hands
 * @param {number} from
 * @param {number} index
 * @returns {{ from: number, to: number, card: number } | undefined} Nothing for a bad index.
 */
export function passCard(hands, from, index) {
  if (!Number.isInteger(index) || index < 0 || index >= hands[from].length) return undefined;
  const [card] = hands[from].splice(index, 1);
  const to = (from + 1) % hands.length;
  hands[to].push(card);
  return { from, to, card };
}
