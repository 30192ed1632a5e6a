// Shed on the page.

import { ShedScene } from "./scene.js";

/**
 * @typedef {object} Types
 * @property {Wire.NoOptions} settings
 * @property {Wire.ShedAction} action
 * @property {Wire.ShedRefusal} refusal
 * @property {Wire.ShedDealt} dealt
 * @property {Wire.ShedStep} step
 * @property {Wire.ShedOffer} offer
 * @property {Wire.Leftover[]} shown
 */

/** @type {GameModule<Types>} */
export default {
  describe: () => "",

  explain(refusal) {
    switch (refusal.is) {
      case "NotYourTurn":
        return "It is not your turn.";
      case "TurnOver":
        return "That was too late: your turn was over.";
      case "NotHeld":
        return "You do not hold that card.";
      case "NoMatch":
      case "Owing":
        return "That card cannot be played now. Play a raised one, or draw.";
      case "NoCall":
        return "An ace needs a suit to call.";
      case "NeedlessCall":
        return "Only an ace calls a suit.";
    }
  },

  options: () => ({ fields: [], read: () => ({}) }),

  controls:
    "The cards that you may play are raised: tap one, or tap Draw. With a keyboard, the arrows " +
    "pick a card and Enter plays it.",

  open: (stage) => new ShedScene(stage),
};
