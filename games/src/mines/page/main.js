// Minesweeper on the page, together or as a race.

import { counted } from "/phrases.js";
import { describe, options } from "./options.js";
import { MinesScene } from "./scene.js";

/**
 * @typedef {object} Types
 * @property {Wire.Field} settings
 * @property {Wire.MinesAction} action
 * @property {Wire.MinesRefusal} refusal
 * @property {null} dealt
 * @property {Wire.MinesStep} step
 * @property {null} offer
 * @property {Wire.Aftermath} shown
 */

/** @type {GameModule<Types>} */
export default {
  describe,
  options,

  explain(refusal) {
    switch (refusal.is) {
      case "Out":
        return "You are out of this race.";
      case "OffField":
        return "That cell is not on this field.";
      case "Flagged":
        return "That cell is flagged. Take the flag off to step on it.";
      case "FlagOnOpen":
        return "That cell is open already.";
      case "ChordOnHidden":
        return "Only an open number opens its neighbours.";
      case "ChordFlags":
        return `That ${refusal.number} needs ${counted(refusal.number, "flag")} round it, and has ${refusal.flags}.`;
      case "TooManyNotes":
        return "You have used all the flags and hints that this field allows. You can still step.";
      case "HintTooHard":
        return "This is too tangled for a hint. Open more cells and ask again.";
      case "NothingToHint":
        return "Every safe cell is open already.";
      case "Unlaid":
        return "No field of that size was found that needs no guess. Try fewer mines, or a safe opening.";
      case "LayoutGone":
        return "The host's field has changed. Choose another game.";
    }
  },

  controls:
    "Tap a cell to step on it, and a number to open its unflagged neighbours. To flag, hold a cell, " +
    "right-click it, or turn Flag on. With a keyboard, the arrows move, Enter steps and F flags.",

  open: (stage) => new MinesScene(stage),
};
