// Classic and sets on the page.

import { h, input } from "/dom.js";
import { counted } from "/phrases.js";
import { SwitchScene } from "./scene.js";

/**
 * @typedef {object} Types
 * @property {Wire.Rounds} settings
 * @property {Wire.Pass} action
 * @property {Wire.SwitchRefusal} refusal
 * @property {Wire.Holding} dealt
 * @property {Wire.SwitchStep} step
 * @property {Wire.SwitchOffer} offer
 * @property {Wire.Holding[]} shown
 */

/** @type {GameModule<Types>} */
export default {
  describe: ({ rounds }) => counted(rounds, "round"),

  explain(refusal) {
    switch (refusal.is) {
      case "NoChoices":
        return "In classic the cards pass by themselves.";
      case "RoundOver":
        return `That was too late for round ${refusal.value}. Choose again.`;
      case "AlreadyChosen":
        return "Your card for this round is chosen already.";
      case "NotHeld":
        return "You do not hold that card.";
      case "JustReceived":
        return "You have just been passed that card, and keep it for a round.";
    }
  },

  options() {
    const rounds = input({
      name: "rounds",
      type: "number",
      min: 0,
      max: 1000,
      placeholder: "Usual",
    });
    return {
      fields: [h("label", {}, "Rounds", rounds)],
      read: () => ({ rounds: rounds.value ? rounds.valueAsNumber : null }),
    };
  },

  controls: "Tap a card to pass it. With a keyboard, the arrows pick a card and Enter passes it.",

  open: (stage) => new SwitchScene(stage),
};
