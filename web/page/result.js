// The end of a card game: the winner, and every hand with its score.

import { shownCard } from "./cards.js";
import { avatar, h, icon, who } from "./dom.js";

const ORDER = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");

/** @type {(card: Card) => number} */
const rankOf = (card) => ORDER.indexOf(card.slice(0, -1));

/** @type {(outcome: Outcome, me: string) => HTMLElement[]} */
export const finalHands = ({ players, winners }, me) => {
  const won = (/** @type {{name: string}} */ { name }) => Number(winners.includes(name));
  const ranked = [...players].sort((a, b) => b.score - a.score || won(b) - won(a));
  const rows = ranked.map(({ name, score, hand = [] }) => {
    const cards = [...hand].sort((a, b) => rankOf(a) - rankOf(b)).map((card) => shownCard(card));
    return h(
      winners.includes(name) ? "li.winner" : "li",
      {},
      avatar(name),
      who(name),
      h("span.score", {}, h("b", {}, `${score}`), " points"),
      h("div.fan", { "--count": hand.length }, ...cards),
    );
  });
  const title = winners[0] === me ? ["You win!"] : [who(winners[0] ?? "Nobody"), " wins"];
  return [h("h2", {}, icon("records"), h("span", {}, ...title)), h("ol", {}, ...rows)];
};
