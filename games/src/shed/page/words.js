// What players of shed are told: a move, what to do next, and the result.

import { h, icon, isBot } from "/dom.js";
import { fan, rankName, rankOf, SUIT_NAMES, shortCard, suitOf } from "/parts/cards.js";
import { counted, who } from "/phrases.js";

/** @typedef {Pick<Stage, "players" | "seat">} Company */
/** @typedef {Extract<Wire.ShedStep, {is: "Played"}>} Played */

/** The suits as a hand shows them: black and red by turns. */
const SHOWN = [0, 1, 3, 2];

/** @type {(suit: Wire.Suit) => number} */
export const suitIndex = (suit) => SUIT_NAMES.indexOf(suit.toLowerCase());

/** As in `an eight`. @type {(card: number) => string} */
const aRank = (card) => {
  const rank = rankName(rankOf(card));
  return `${/^[ae]/.test(rank) ? "an" : "a"} ${rank}`;
};

/** @type {(company: Company, seat: number, own?: string) => Child} */
const name = ({ players, seat: viewer }, seat, own = "You") =>
  seat === viewer ? own : who(players[seat]);

/** What a card did, as a sentence without its full stop. @type {(company: Company, step: Played) => Words} */
const deed = (company, { seat, effect, position }) => {
  const isOwn = (/** @type {number} */ at) => at === company.seat;
  switch (effect?.is) {
    case undefined:
      return [];
    case "Called":
      return [name(company, seat), isOwn(seat) ? " call " : " calls ", position.suit.toLowerCase()];
    case "Raised":
      return [
        name(company, position.next),
        isOwn(position.next) ? " owe " : " owes ",
        `${position.owed} cards`,
      ];
    case "Cancelled":
      return ["Nothing is owed now"];
    case "Skipped":
      return [name(company, effect.value), isOwn(effect.value) ? " are skipped" : " is skipped"];
    case "Turned":
      return ["The direction turns"];
  }
};

/** @type {(company: Company, step: Played) => Words} */
const lastCard = (company, { seat }) => [
  name(company, seat),
  seat === company.seat ? " have" : " has",
  " one card left",
];

/** @type {(company: Company, step: Wire.ShedStep) => Words} */
export const narrate = (company, step) => {
  const mover = name(company, step.seat);
  const forced = step.automatic && !isBot(company.players[step.seat]) && " (automatic)";
  if (step.is === "Played") {
    const sequels = [
      step.left > 0 ? deed(company, step) : [],
      step.left === 1 ? lastCard(company, step) : [],
    ];
    const more = sequels.flatMap((words) => (words.length ? [". ", ...words] : []));
    return [mover, " played ", shortCard(step.card), forced, ...more];
  }
  const drawn = step.cards?.length
    ? step.cards.flatMap((card, at) => [at > 0 && " ", shortCard(card)])
    : [step.count === 1 ? "a card" : counted(step.count, "card")];
  return [
    step.reshuffled && "The pile was shuffled into the stock. ",
    mover,
    " drew ",
    ...drawn,
    forced,
    step.count < step.due && ". There were no more to draw",
  ];
};

/** What the whole room should notice, a line each. @type {(company: Company, step: Wire.ShedStep) => Words[]} */
export const news = (company, step) => {
  if (step.is === "Drew") return step.reshuffled ? [["The pile is shuffled"]] : [];
  const { effect, left } = step;
  const art = effect && (effect.is === "Raised" ? null : icon(effect.is));
  return [
    ...(effect && left > 0 ? [[art, h("span", {}, ...deed(company, step))]] : []),
    ...(left === 1 ? [[h("span", {}, ...lastCard(company, step), "!")]] : []),
  ];
};

/** What a card in the hand would do. @type {(company: Company, effect: Wire.Effect) => {label: string, mark: Child}} */
export const tag = ({ players }, effect) => {
  switch (effect.is) {
    case "Called":
      return { label: "calls a suit", mark: icon(effect.is) };
    case "Raised":
      return { label: `makes the next player draw ${effect.value} more`, mark: `+${effect.value}` };
    case "Cancelled":
      return { label: "cancels what you owe", mark: icon(effect.is) };
    case "Skipped":
      return { label: `skips ${players[effect.value]}`, mark: icon(effect.is) };
    case "Turned":
      return { label: "turns the direction", mark: icon(effect.is) };
  }
};

/** @type {(position: Wire.Position, offer: Wire.ShedOffer) => Words} */
export const instruction = ({ top, suit, owed }, { playable }) => {
  if (owed) {
    const answer = playable.length > 0 && `answer with ${aRank(top)}, or `;
    return [h("b", {}, "Your turn:"), " ", answer, `draw ${owed}`];
  }
  if (!playable.length) return [h("b", {}, "Your turn:"), " nothing matches, so draw"];
  const wanted = `a ${suit.toLowerCase().slice(0, -1)} or ${aRank(top)}`;
  return [h("b", {}, "Your turn:"), ` play ${wanted}`];
};

/** By suit, so that what follows the pile lies together. @type {(cards: number[]) => number[]} */
export const sorted = (cards) =>
  [...cards].sort((a, b) => SHOWN.indexOf(suitOf(a)) - SHOWN.indexOf(suitOf(b)) || a - b);

/** @type {(company: Company, outcome: Wire.Outcome, leftovers: Wire.Leftover[], top: number) => Summary} */
export const summarise = (company, { seats }, leftovers, top) => {
  const out = leftovers.findIndex(({ hand }) => !hand.length);
  const parts = leftovers.filter(({ hand }) => hand.length).map(({ points }) => points);
  const note =
    out < 0
      ? ["Nobody got rid of all their cards, so the fewest points left wins."]
      : [
          name(company, out),
          " went out with ",
          shortCard(top),
          ". The others are placed by fewest points left.",
        ];
  return {
    note,
    score: (seat) => [
      seat === out ? counted(seats[seat].score, "point") : `${leftovers[seat].points} left`,
    ],
    detail: (seat) => [
      seat === out
        ? h("small", {}, `The points left in the other hands: ${parts.join(" + ")}`)
        : fan(sorted(leftovers[seat].hand)),
    ],
  };
};
