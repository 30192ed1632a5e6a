// The end of classic or sets: every hand, and the sum behind its score.

import { h } from "/dom.js";
import { fan, rankName, rankOf } from "/parts/cards.js";
import { counted, listed } from "/phrases.js";

const SET_SIZES = ["", "", "two", "three", "four"];

/** As in `87 in cards + 30 for three kings`. @type {(holding: Wire.Holding) => string} */
const sum = ({ hand, points, bonuses }) => {
  const sets = bonuses.map(([first, bonus]) => {
    const size = hand.filter((card) => rankOf(card) === rankOf(first)).length;
    const rank = rankName(rankOf(first));
    return ` + ${bonus} for ${SET_SIZES[size]} ${rank}${rank.endsWith("x") ? "es" : "s"}`;
  });
  return `${points} in cards${sets.join("")}`;
};

/** @type {(players: string[], outcome: Wire.Outcome, holdings: Wire.Holding[]) => Summary} */
export const summarise = (players, { seats, winners }, holdings) => {
  const best = seats[winners[0]].score;
  const tied = players.filter((_, seat) => seats[seat].score === best);
  return {
    note:
      tied.length > 1
        ? [...listed(tied), ` tie on ${best}, and the first by name wins.`]
        : undefined,
    score: (seat) => [counted(seats[seat].score, "point")],
    detail: (seat) => [
      fan([...holdings[seat].hand].sort((a, b) => a - b)),
      holdings[seat].bonuses.length > 0 && h("small.sum", {}, sum(holdings[seat])),
    ],
  };
};
