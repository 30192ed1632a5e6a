// One game of classic or sets: who has chosen, the cards that cross the felt, and the hand.

import { avatar, h } from "/dom.js";
import { fill } from "/fill.js";
import { plainCard, shortCard } from "/parts/cards.js";
import { Dial, timeLeftFor } from "/parts/dial.js";
import { flyIn } from "/parts/flight.js";
import { Tabletop, whyMovedFor } from "/parts/tabletop.js";
import { counted, listed, who } from "/phrases.js";
import { summarise } from "./summary.js";

/** @typedef {import("./main.js").Types} Types */
/** @typedef {{from: number, to: number, card: number}} Switch */

const FLIGHTS_AT_ONCE = 13;

/** @implements {Scene<Types>} */
export class SwitchScene {
  element;
  #stage;
  #table;
  #dial = new Dial();
  #caption = h("div.crossing");
  #hand;
  #round = 0;
  /** The round on the screen, which is the one that a tap means. */
  #drawnRound = 0;
  /** The seats that have chosen in this round. @type {Set<number>} */
  #chosen = new Set();
  /** The viewer's card for this round. @type {number | null} */
  #choice = null;
  /** The viewer's latest card, if the table chose it. @type {number | null} */
  #forced = null;
  /** The switch that last reached each seat. @type {Map<number, Switch>} */
  #received = new Map();
  /** @type {Switch | null} */
  #latest = null;
  /** Those since the last drawing. @type {Switch[]} */
  #undrawn = [];

  /** @param {Stage<Types>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#hand = [...stage.dealt.hand];
    this.#table = new Tabletop(stage, (card) => stage.act({ round: this.#drawnRound, card }));
    this.#table.felt.centre.append(this.#hasChoices ? this.#dial.element : this.#caption);
    this.element = this.#table.element;
    this.element.classList.add("switching", this.#hasChoices ? "by-choice" : "by-itself");
  }

  get #hasChoices() {
    return this.#stage.kind === "sets";
  }

  /** @param {Wire.SwitchStep} step @returns {Words | undefined} */
  apply(step) {
    switch (step.is) {
      case "Round":
        this.#round = step.value;
        this.#chosen.clear();
        this.#choice = null;
        return [h("b", {}, this.#roundWords())];
      case "Chose":
        this.#chosen.add(step.seat);
        if (step.card === null) return;
        this.#choice = step.card;
        this.#forced = step.automatic ? step.card : null;
        if (step.automatic) this.#table.hold();
        return step.automatic ? [shortCard(step.card), " was chosen for you"] : undefined;
      case "Switched":
        return this.#switch(step.from, step.card);
    }
  }

  /** @param {Wire.Outcome} outcome @param {Wire.Holding[]} holdings */
  end(outcome, holdings) {
    return summarise(this.#stage.players, outcome, holdings);
  }

  /** @param {Now<Types>} now @returns {Prompt} */
  draw(now) {
    const { felt, hand } = this.#table;
    const { seat, dealt } = this.#stage;
    const choice = now.pending.find(({ round }) => round === this.#round)?.card ?? this.#choice;
    const awaited = now.awaited.filter((at) => !this.#chosen.has(at));
    const isAsked = seat !== null && awaited.includes(seat) && choice === null;
    this.#drawnRound = this.#round;
    felt.draw({ ...now, awaited }, (at) => this.#chosen.has(at) && tick());
    hand.draw({
      // Classic keeps the order held, since its first card goes next.
      cards: this.#hasChoices ? [...this.#hand].sort((a, b) => a - b) : this.#hand,
      playable: isAsked ? (now.offer?.passable ?? []) : null,
      isLive: this.#table.isSteady(now),
      chosen: choice,
    });
    // A classic hand is one larger or smaller in mid-round, and should not jump for that.
    this.#table.fit(dealt.hand.length + (this.#hasChoices ? 0 : 1));
    this.#drawCentre(timeLeftFor(now, awaited));
    this.#drawSwitches(now.isLive);
    return {
      words: this.#words(awaited, isAsked, choice),
      note: this.#note(now),
      isYourTurn: isAsked,
    };
  }

  focus() {
    this.#table.hand.focus();
  }

  close() {
    this.#table.close();
  }

  /** @param {number} from @param {number} card */
  #switch(from, card) {
    const { players, seat } = this.#stage;
    const to = (from + 1) % players.length;
    if (from === seat) this.#hand = this.#hand.filter((held) => held !== card);
    if (to === seat) this.#hand.push(card);
    this.#latest = { from, to, card };
    this.#received.set(to, this.#latest);
    this.#undrawn = [...this.#undrawn.slice(1 - FLIGHTS_AT_ONCE), this.#latest];
    const giver = from === seat ? "You" : who(players[from]);
    return [giver, " passed ", shortCard(card), " to ", to === seat ? "you" : who(players[to])];
  }

  #roundWords() {
    return `Round ${this.#round} of ${this.#stage.settings.rounds}`;
  }

  /** @param {number | null} timeLeft */
  #drawCentre(timeLeft) {
    const { players, settings } = this.#stage;
    if (this.#hasChoices) {
      if (timeLeft !== null) this.#dial.countDown(timeLeft);
      else
        this.#dial.show(
          "round",
          this.#round,
          `of ${settings.rounds}`,
          this.#round / settings.rounds,
        );
      return;
    }
    const latest = this.#latest;
    if (!latest) return;
    const [giver, taker] = [players[latest.from], players[latest.to]];
    const party = (/** @type {string} */ role, /** @type {string} */ name) =>
      h("div", {}, h("small", {}, role), avatar(name), who(name));
    fill(this.#caption, [latest, giver, taker], () => [
      party("from", giver),
      plainCard(latest.card),
      party("to", taker),
    ]);
    this.#table.felt.single("giving", [latest.from]);
    this.#table.felt.single("taking", [latest.to]);
  }

  /** @param {boolean} isLive */
  #drawSwitches(isLive) {
    const { felt, hand } = this.#table;
    for (const [seat, made] of this.#received)
      fill(felt.spot(seat), made, () => [plainCard(made.card)]);
    for (const made of this.#undrawn.splice(0)) {
      if (!isLive || this.#received.get(made.to) !== made) continue;
      const held = made.to === this.#stage.seat && hand.face(made.card);
      const card = held || felt.spot(made.to).querySelector("span");
      if (card) flyIn(card, felt.place(made.from));
    }
  }

  /** @param {number[]} awaited @param {boolean} isAsked @param {number | null} choice @returns {Words} */
  #words(awaited, isAsked, choice) {
    const { players, seat } = this.#stage;
    if (isAsked && seat !== null) {
      return [
        h("b", {}, "Your turn:"),
        " pass a card to ",
        who(players[(seat + 1) % players.length]),
      ];
    }
    const others = awaited.filter((at) => at !== seat).map((at) => players[at]);
    if (others.length) return ["Waiting for ", ...listed(others, 2)];
    if (choice !== null) return ["You pass ", shortCard(choice)];
    return [this.#hasChoices ? "Everybody passes a card" : "The cards pass by themselves"];
  }

  /** @param {Now<Types>} now @returns {Words} */
  #note({ offer, occupants }) {
    const { seat } = this.#stage;
    if (this.#forced !== null && seat !== null) {
      return [
        `${whyMovedFor(occupants[seat])}, so `,
        shortCard(this.#forced),
        " was passed for you.",
      ];
    }
    const gift = this.#received.get(seat ?? -1);
    return [
      this.#round > 0 ? this.#roundWords() : "Dealt",
      offer && ` · ${counted(offer.score, "point")}`,
      ...(gift && this.#hasChoices ? [" · ", shortCard(gift.card), " stays this round"] : []),
    ];
  }
}

const tick = () => h("span.tick", { role: "img", "aria-label": "has chosen" }, "✓");
