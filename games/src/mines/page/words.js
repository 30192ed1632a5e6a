// What a player is told during a game of mines or race, and at its end.

import { h } from "/dom.js";
import { IS_TOUCH } from "/gesture.js";
import { capitalised, counted, inSeconds, listed, who } from "/phrases.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./main.js").Types} Types */

const HOW = IS_TOUCH
  ? {
      step: "Tap a cell to open it",
      flag: "Tap a cell to flag it",
      other: "Hold a cell to flag it.",
    }
  : {
      step: "Click a cell to open it",
      flag: "Click a cell to flag it",
      other: "Right-click to flag.",
    };
const CHORD = "A number that has its flags opens the cells round it.";

/** @type {(seconds: number) => string} */
export const asClock = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** A hint's sign, as it is on the field. @type {(mark: string) => HTMLElement} */
const legend = (mark) => h("span.legend", { "data-mark": mark, "aria-hidden": "true" });

/** @type {(position: Position, advice: Wire.Advice) => Prompt} */
const hintPrompt = ({ field }, { cell, risk, numbers, mines }) => {
  const place = capitalised(field.nameOf(field.cellAt(cell)));
  if (risk > 0) {
    const percent = Math.max(1, Math.round(100 * risk));
    return {
      words: [legend("risky"), ` ${place} is the safest`],
      note: [`No cell is certain. This one has a ${percent}% chance of a mine.`],
    };
  }
  const clues = numbers.length
    ? `That follows from the ringed ${numbers.length > 1 ? "numbers" : "number"}`
    : "That follows from how many mines are left";
  const known = [` and the certain ${mines.length > 1 ? "mines" : "mine"} `, legend("mined")];
  return {
    words: [legend("safe"), ` ${place} is safe`],
    note: [clues, ...(mines.length ? known : ["."])],
  };
};

/** @type {(stage: Stage<Types>, position: Position, now: Now<Types>, isFlagging: boolean) => Prompt} */
export const prompt = ({ players, seat }, position, { awaited, timeLeft }, isFlagging) => {
  const { sweepers, advice, isRace, isPlayed, field } = position;
  if (position.isOver) return { words: [] };
  const countdown = timeLeft !== null && asClock(Math.ceil(timeLeft / 1000));
  if (isPlayed) {
    const usual = advice
      ? hintPrompt(position, advice)
      : {
          words: [isFlagging ? HOW.flag : HOW.step],
          note: [isFlagging ? CHORD : `${HOW.other} ${CHORD}`],
        };
    if (!countdown) return usual;
    return { ...usual, note: [h("b.danger", {}, `Move within ${countdown}, or you are out.`)] };
  }
  const movers = listed(awaited.map((at) => players[at]));
  const note = countdown ? [...movers, ` must move within ${countdown}.`] : undefined;
  if (seat === null)
    return {
      words: [isRace ? "The first to clear the field wins" : "One mine ends it for all"],
      note,
    };
  const { out, last } = sweepers[seat];
  const why =
    out === "mine"
      ? `You hit a mine at ${field.nameOf(last ?? 0)}`
      : "You stopped for too long, and are out";
  return { words: [h("b.danger", {}, why)], note: note ?? ["The race goes on."] };
};

/** @type {(stage: Stage<Types>, position: Position, outcome: Wire.Outcome, aftermath: Wire.Aftermath) => Summary} */
export const summarise = ({ players, seat }, position, { seats, winners }, aftermath) => {
  const { blasts, cleared, millis, bbbv, hints } = aftermath;
  const { field, isRace, safeCells } = position;
  const time = inSeconds(millis);
  const blastOf = (/** @type {number} */ at) => blasts.find(([victim]) => victim === at)?.[1];
  const figures = `It can be done in ${counted(bbbv, "step")}.${hints ? ` ${counted(hints, "hint")} taken.` : ""}`;
  /** @type {Summary} */
  const summary = {
    keepsScene: true,
    score: (at) => [
      isRace ? `${seats[at].score} of ${safeCells} cells` : counted(seats[at].score, "cell"),
    ],
  };
  if (isRace && winners.length) {
    const furthest = winners.length > 1 ? "they got equally far" : "the furthest wins";
    const note = cleared
      ? `Cleared in ${time}. ${figures}`
      : `Nobody cleared the field, and ${furthest}.`;
    const detail = (/** @type {number} */ at) => {
      const blast = blastOf(at);
      return [blast && h("small", {}, `Hit a mine at ${field.nameOf(field.cellAt(blast))}`)];
    };
    return { ...summary, note: [note], detail };
  }
  if (cleared) return { ...summary, heading: [`Cleared in ${time}!`], note: [figures] };
  const [blast] = blasts;
  if (!blast) return { ...summary, heading: ["The field was given up"], note: [`After ${time}.`] };
  return {
    ...summary,
    heading: [blast[0] === seat ? "You" : who(players[blast[0]]), " hit a mine"],
    note: [`At ${field.nameOf(field.cellAt(blast[1]))}, after ${time}.`],
  };
};
