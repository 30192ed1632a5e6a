// SWITCH as a boardgame.io game, shared by its server and its driver.
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { deal, passCard } from "./cards.js";

/** @type {import("boardgame.io").Game<{ hands: number[][], last?: ReturnType<typeof passCard> }>} */
export const Switch = {
  name: "switch",
  disableUndo: true,
  setup: ({ ctx, random }) => ({ hands: deal(ctx.numPlayers, () => random.Number()) }),
  playerView: ({ G, playerID }) => ({ hand: G.hands[Number(playerID)], last: G.last }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    pass: {
      client: false, // needs the secret hands, so it runs on the server only
      move: ({ G, playerID }, index) => {
        G.last = passCard(G.hands, Number(playerID), index);
        return G.last ? undefined : INVALID_MOVE;
      },
    },
  },
};
