// How a game came out: who won, and each player's place, with whatever the game's module adds.

import { avatar, h, icon, isBot } from "./dom.js";
import { counted, listed, who } from "./phrases.js";

/** @typedef {import("./game.js").Game} Game */

/** With more players than these, only the viewer's row has its detail. */
const FEW = 8;

/** @type {(game: Game) => Words} */
export const verdict = ({ result, players, seat }) => {
  if (!result) return [];
  const { winners } = result.outcome;
  if (result.summary.heading) return result.summary.heading;
  if (!winners.length) return ["Nobody wins"];
  if (winners.length === 1 && winners[0] === seat) return ["You win!"];
  return [...listed(winners.map((one) => players[one])), winners.length > 1 ? " tie" : " wins"];
};

/** @type {(place: number) => string} */
const ordinal = (place) => {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return place + ({ one: "st", two: "nd", few: "rd" }[/** @type {string} */ (rule)] ?? "th");
};

/** @type {(game: Game) => Words} */
export const resultOf = (game) => {
  if (!game.result) return [];
  const { outcome, summary } = game.result;
  const { seats, winners } = outcome;
  const isCrowd = seats.length > FEW;
  const isPlaced = seats.some(({ place }) => place > 1);
  /** @param {number} seat */
  const row = (seat) => {
    const { place, automatic } = seats[seat];
    const isOwn = seat === game.seat;
    const isWinner = winners.includes(seat);
    const name = game.players[seat];
    const detail = (!isCrowd || isOwn) && summary.detail?.(seat);
    const notes = [
      isOwn && "you",
      automatic && !isBot(name) && counted(automatic, "automatic move"),
    ];
    return h(
      `li${isWinner ? ".winner" : ""}${isOwn ? ".yours" : ""}`,
      { "aria-current": isOwn },
      isPlaced && h("b.place", {}, `${place}`),
      avatar(name),
      h("span.name", {}, who(name), h("small", {}, notes.filter(Boolean).join(" · "))),
      h("span.score", {}, ...summary.score(seat)),
      detail && h("div.detail", {}, ...detail),
    );
  };
  const order = [...seats.keys()].sort((a, b) => seats[a].place - seats[b].place);
  const own = game.seat !== null && isPlaced && !winners.includes(game.seat) && game.seat;
  return [
    h("h2", {}, winners.length > 0 && icon("records"), h("span", {}, ...verdict(game))),
    summary.note && h("p", {}, ...summary.note),
    own !== false &&
      h(
        "p",
        {},
        `You came ${ordinal(seats[own].place)} of ${seats.length}: `,
        ...summary.score(own),
      ),
    h(isCrowd ? "ol.crowd" : "ol", {}, ...order.map(row)),
  ];
};
