// The green cloth with its circle of seats, the viewer's at the bottom. Play goes clockwise.

import { avatar, h } from "/dom.js";
import { fill } from "/fill.js";
import { who } from "/phrases.js";
import { ring } from "./ring.js";

const ABSENCES = ["idle", "away", "left"];
const NEWS_MS = 1900;
/** In pixels. Less has no room for labels beside what lies in the middle. */
const NARROWEST_LONG_ROW = 280;
/** In units. A seat nearer to the right edge has no room on that side. */
const ELBOW_ROOM = 4.6;

export class Felt {
  /** What a game puts in the middle. */
  centre = h("div.centre");
  #list = h("ol", { "aria-label": "Players" });
  #arrows = h("div.arrows", { "aria-hidden": "true" });
  #news = h("div.news", { "aria-hidden": "true" });
  element = h("div.felt.cloth", {}, this.#arrows, this.centre, this.#list, this.#news);
  #players;
  #own;
  #seats;
  #size = "";

  /** @param {string[]} players @param {number | null} own */
  constructor(players, own) {
    this.#players = players;
    this.#own = own;
    this.#seats = players.map((_, seat) => {
      const person = h("div.person");
      const spot = h("div.spot");
      const node = h(seat === own ? "li.seat.own" : "li.seat", {}, person, spot);
      return { node, person, spot, arrow: h("i") };
    });
    this.#list.append(...this.#seats.map(({ node }) => node));
    this.#arrows.append(...this.#seats.map(({ arrow }) => arrow));
  }

  /** Where a game puts what lies beside a seat. @param {number} seat */
  spot(seat) {
    return this.#seats[seat].spot;
  }

  /** Where a seat's player is on the screen. @param {number} seat */
  place(seat) {
    const { person } = this.#seats[seat];
    return (person.firstElementChild ?? person).getBoundingClientRect();
  }

  /** Stands the seats on a felt of this size. @param {number} width @param {number} height */
  fit(width, height) {
    if (this.#size === `${width} ${height}`) return;
    this.#size = `${width} ${height}`;
    const count = this.#seats.length;
    const { shape, unit, points, span, tall } = ring(width, height, count);
    const isNarrowRow = shape === "row" && span < NARROWEST_LONG_ROW;
    this.element.dataset.shape = shape;
    this.element.style.setProperty("--unit", `${unit}px`);
    this.element.style.setProperty("--span", `${span}px`);
    this.element.style.setProperty("--tall", `${tall}px`);
    this.element.classList.toggle("long", span > 1.25 * tall && !isNarrowRow);
    this.element.classList.toggle("crowded", shape === "packed" || count > 8);
    this.element.classList.toggle(
      "spacious",
      shape === "round" && Math.min(span, tall) > 16 * unit,
    );
    this.#seats.forEach(({ node, arrow }, seat) => {
      const index = 2 * ((seat - (this.#own ?? 0) + count) % count);
      const [here, between] = [points[index], points[index + 1]];
      node.classList.toggle("cornered", shape !== "row" && width / 2 - here.x < ELBOW_ROOM * unit);
      stand(node, here, Math.atan2(-here.y, -here.x));
      stand(arrow, between, between.heading);
    });
  }

  /**
   * @param {{occupants: Wire.Occupant[], awaited: number[]}} now
   * @param {(seat: number) => Child} [badge] A small mark on a player's picture.
   */
  draw({ occupants, awaited }, badge = () => null) {
    this.#seats.forEach(({ node, person }, seat) => {
      const name = this.#players[seat];
      const absence = ABSENCES.find((presence) => presence === occupants[seat]?.presence);
      const mark = badge(seat);
      node.classList.toggle("awaited", awaited.includes(seat));
      node.classList.toggle("absent", !!absence);
      fill(person, [name, absence, mark instanceof Node && mark.textContent], () => [
        avatar(name),
        mark,
        h("span.plate", {}, who(name.replace(/ \(bot\)$/, "")), absence && h("small", {}, absence)),
      ]);
    });
  }

  /** Puts a class on these seats, and takes it off the others. @param {string} name @param {number[]} seats */
  single(name, seats) {
    this.#seats.forEach(({ node }, seat) => {
      node.classList.toggle(name, seats.includes(seat));
    });
  }

  /** Puts a class on a seat for as long as news lasts. @param {string} name @param {number} seat */
  flash(name, seat) {
    const { classList } = this.#seats[seat].node;
    classList.add(name);
    setTimeout(() => classList.remove(name), NEWS_MS);
  }

  /** Turns the arrows between the seats. @param {boolean} isClockwise */
  point(isClockwise) {
    this.element.classList.toggle("widdershins", !isClockwise);
  }

  /** Shows words large for a moment, for the whole room. The log has them too. @param {Words[]} lines */
  announce(lines) {
    const banner = h("div", {}, ...lines.map((words) => h("p", {}, ...words)));
    this.#news.replaceChildren(banner);
    setTimeout(() => banner.remove(), NEWS_MS);
  }
}

/** @type {(node: HTMLElement, at: {x: number, y: number}, angle: number) => void} */
const stand = (node, { x, y }, angle) => {
  node.style.left = `calc(50% + ${x.toFixed(1)}px)`;
  node.style.top = `calc(50% + ${y.toFixed(1)}px)`;
  node.style.setProperty("--angle", `${angle.toFixed(3)}rad`);
};
