// One game of shed: the piles, everybody's cards, the hand, and the cards that fly between them.

import { h } from "/dom.js";
import { fill } from "/fill.js";
import { cardBack, shortCard } from "/parts/cards.js";
import { Dial, timeLeftFor } from "/parts/dial.js";
import { flyIn } from "/parts/flight.js";
import { Tabletop, whyMovedFor } from "/parts/tabletop.js";
import { counted, who } from "/phrases.js";
import { Picker } from "./picker.js";
import { Piles } from "./piles.js";
import { instruction, narrate, news, sorted, summarise, tag } from "./words.js";

/** @typedef {import("./main.js").Types} Types */

const STEPS_AT_ONCE = 4;
const MOST_BACKS = 7;
/** Between cards that are drawn together. */
const STAGGER_MS = 90;

/** @implements {Scene<Types>} */
export class ShedScene {
  element;
  #stage;
  #table;
  #piles = new Piles(() => this.#drawCards());
  #picker = new Picker(
    (suit) => this.#call(suit),
    () => this.#ask(null),
  );
  #dial = new Dial();
  #hand;
  #counts;
  #stock;
  #pile;
  #position;
  /** The viewer's choices, while a tap would make one. @type {Wire.ShedOffer | null} */
  #live = null;
  /** The turn that the viewer was last offered. */
  #offered = -1;
  /** The ace whose suit is being asked for. @type {number | null} */
  #ace = null;
  /** @type {Wire.ShedStep | null} */
  #latest = null;
  /** The viewer's latest move, if the table made it. @type {Wire.ShedStep | null} */
  #forced = null;
  /** The steps since the last drawing. @type {Wire.ShedStep[]} */
  #undrawn = [];

  /** @param {Stage<Types>} stage */
  constructor(stage) {
    const { hand, each, stock, position } = stage.dealt;
    this.#stage = stage;
    this.#hand = hand;
    this.#counts = stage.players.map(() => each);
    this.#stock = stock;
    this.#pile = [position.top];
    this.#position = position;
    this.#table = new Tabletop(stage, (card) => this.#play(card));
    this.#table.felt.centre.append(this.#piles.element);
    this.#table.felt.element.append(
      h("div.corner", {}, this.#dial.element),
      h("div.asking", {}, this.#picker.element),
    );
    this.element = this.#table.element;
    this.element.classList.add("shedding");
  }

  /** @param {Wire.ShedStep} step */
  apply(step) {
    if (step.is === "Played") {
      this.#hand = this.#hand.filter((card) => card !== step.card);
      this.#pile.push(step.card);
    } else {
      this.#hand = [...this.#hand, ...(step.cards ?? [])];
      this.#stock = step.stock;
      if (step.reshuffled) this.#pile = [step.position.top];
    }
    if (step.seat === this.#stage.seat) this.#forced = step.automatic ? step : null;
    if (this.#forced === step) this.#table.hold();
    this.#counts[step.seat] = step.left;
    this.#position = step.position;
    this.#ace = null;
    this.#live = null;
    this.#latest = step;
    this.#undrawn = [...this.#undrawn.slice(1 - STEPS_AT_ONCE), step];
    return narrate(this.#stage, step);
  }

  /** @param {Wire.Outcome} outcome @param {Wire.Leftover[]} leftovers */
  end(outcome, leftovers) {
    return summarise(this.#stage, outcome, leftovers, this.#position.top);
  }

  /** @param {Now<Types>} now @returns {Prompt} */
  draw(now) {
    const { felt, hand } = this.#table;
    const position = this.#position;
    const sent = now.pending.find(({ turn }) => turn === position.turns);
    const isAwaited = now.awaited.some((seat) => seat === this.#stage.seat);
    const offer = isAwaited && !sent && now.offer?.turn === position.turns ? now.offer : null;
    this.#live = this.#table.isSteady(now) ? offer : null;
    if (!offer) this.#ace = null;
    const steps = this.#undrawn.splice(0).filter(() => now.isLive);
    // A card that leaves the hand flies from where it was.
    const starts = steps.map(
      (step) => step.is === "Played" && hand.face(step.card)?.getBoundingClientRect(),
    );

    felt.draw({ ...now, awaited: this.#counts.includes(0) ? [] : [position.next] });
    felt.point(position.direction === "Up");
    this.#counts.forEach((count, seat) => {
      fill(felt.spot(seat), count, () => [holding(count)]);
    });
    this.#piles.draw({ pile: this.#pile, stock: this.#stock, position });
    const timeLeft = timeLeftFor(now, now.awaited);
    this.#dial.element.hidden = timeLeft === null;
    if (timeLeft !== null) this.#dial.countDown(timeLeft);
    this.#drawChoices(offer, sent);
    this.#table.fit(this.#hand.length);
    steps.forEach((step, at) => {
      this.#animate(step, starts[at] || felt.place(step.seat));
    });
    const lines = steps
      .map((step) => news(this.#stage, step))
      .filter((lines) => lines.length)
      .pop();
    if (lines) felt.announce(lines);
    return { words: this.#words(offer, sent), note: this.#note(offer, now), isYourTurn: !!offer };
  }

  focus() {
    const { drawButton } = this.#piles;
    if (drawButton.classList.contains("only")) drawButton.focus({ preventScroll: true });
    else this.#table.hand.focus();
  }

  close() {
    this.#table.close();
  }

  /** @param {number} card */
  #play(card) {
    if (!this.#live) return;
    const { turn, playable } = this.#live;
    if (new Map(playable).get(card)?.is === "Called") this.#ask(card);
    else this.#stage.act({ is: "Play", turn, card, call: null });
  }

  /** @param {number | null} ace */
  #ask(ace) {
    if (ace === null) this.#table.hand.focus(this.#ace);
    this.#ace = ace;
    this.#stage.redraw();
  }

  /** @param {Wire.Suit} call */
  #call(call) {
    const card = this.#ace;
    if (!this.#live || card === null) return;
    this.#table.hand.focus(card);
    this.#stage.act({ is: "Play", turn: this.#live.turn, card, call });
  }

  #drawCards() {
    if (this.#live) this.#stage.act({ is: "Draw", turn: this.#live.turn });
  }

  /** @param {Wire.ShedOffer | null} offer @param {Wire.ShedAction | undefined} sent */
  #drawChoices(offer, sent) {
    const effects = new Map(offer?.playable);
    const isLive = !!this.#live;
    this.#table.hand.draw({
      cards: sorted(this.#hand),
      playable: offer && [...effects.keys()],
      isLive,
      chosen: sent?.is === "Play" ? sent.card : this.#ace,
      tag: (card) => {
        const effect = effects.get(card);
        return effect ? tag(this.#stage, effect) : null;
      },
    });
    this.#picker.draw(
      this.#ace === null ? null : this.#hand.filter((card) => card !== this.#ace),
      isLive,
    );
    this.#piles.offerDraw(offer, isLive);
    const isNewTurn = offer && offer.turn !== this.#offered;
    if (offer) this.#offered = offer.turn;
    // The keyboard goes with the turn, unless it is busy elsewhere, as in the chat.
    if (isNewTurn && this.element.contains(document.activeElement)) this.focus();
  }

  /** @param {Wire.ShedStep} step @param {DOMRect} start Where a played card was. */
  #animate(step, start) {
    const { felt, hand } = this.#table;
    if (step.is === "Played") {
      const card = this.#piles.card(step.card);
      if (card) flyIn(card, start);
      if (step.effect?.is === "Skipped") felt.flash("skipped", step.effect.value);
      return;
    }
    const stock = this.#piles.stockPlace;
    const backs = [
      .../** @type {NodeListOf<HTMLElement>} */ (felt.spot(step.seat).querySelectorAll(".card")),
    ];
    const cards =
      step.cards?.map((card) => hand.face(card)) ??
      backs.slice(Math.max(0, backs.length - step.count));
    cards.forEach((card, at) => {
      if (card) flyIn(card, stock, at * STAGGER_MS);
    });
  }

  /** @param {Wire.ShedOffer | null} offer @param {Wire.ShedAction | undefined} sent @returns {Words} */
  #words(offer, sent) {
    const { players, seat } = this.#stage;
    const { next, owed } = this.#position;
    if (sent) return sent.is === "Play" ? ["You play ", shortCard(sent.card)] : ["You draw"];
    if (this.#ace !== null) return [h("b", {}, "Call the suit"), " that the others must follow"];
    if (offer) return instruction(this.#position, offer);
    if (this.#counts.includes(0)) return [];
    if (next === seat) return ["You are next"];
    return [who(players[next]), " to play", owed > 0 && `, or draw ${owed}`];
  }

  /** @param {Wire.ShedOffer | null} offer @param {Now<Types>} now @returns {Words} */
  #note(offer, { occupants }) {
    const forced = this.#forced;
    if (forced) {
      const why = whyMovedFor(occupants[forced.seat]);
      return forced.is === "Played"
        ? [`${why}, so `, shortCard(forced.card), " was played for you."]
        : [`${why}, so you drew ${counted(forced.count, "card")}.`];
    }
    const goal = this.#position.turns < this.#counts.length && "The first with no cards wins. ";
    const acting = offer?.playable.flatMap(([card, effect]) =>
      effect ? [[shortCard(card), ` ${tag(this.#stage, effect).label}. `]] : [],
    );
    if (acting?.length) return [goal, ...acting.slice(0, goal ? 1 : 2).flat()];
    const latest = this.#latest ? [...narrate(this.#stage, this.#latest), "."] : [];
    return [goal, ...latest];
  }
}

/** A seat's cards, face down. @type {(count: number) => HTMLElement} */
const holding = (count) => {
  const shown = Math.min(count, MOST_BACKS);
  const backs = Array.from({ length: shown }, (_, at) =>
    h("span", { "--turn": at - (shown - 1) / 2 }, cardBack()),
  );
  const label = { role: "img", "aria-label": counted(count, "card") };
  return h(
    count === 1 ? "div.holding.last" : "div.holding",
    label,
    ...backs,
    h("b", {}, `${count}`),
  );
};
