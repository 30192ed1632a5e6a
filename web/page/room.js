// The table between games: what is next, who is there and ready, the standings, and the way in.

import { games } from "/catalogue.js";
import { avatar, h, icon } from "./dom.js";
import { describe } from "./game.js";
import { linkTo, qrCodeFor } from "./invitation.js";
import { badge } from "./order.js";
import { counted, listed, who } from "./phrases.js";

/** @typedef {Wire.Occupant | Wire.Queuer} Person */

const CROWD = 12;

/** Such as "owner · ready". @type {(table: Wire.TableInfo, person: Person) => string} */
export const stateOf = ({ owner }, person) => {
  const states = [
    person.name === owner && "owner",
    !["here", "bot"].includes(person.presence) && person.presence,
    "plays_next" in person && (person.plays_next ? "plays next" : "in the queue"),
    person.ready && "ready",
  ];
  return states.filter(Boolean).join(" · ");
};

/** @type {(table: Wire.TableInfo, me: string) => HTMLElement} */
const people = (table, me) => {
  const everybody = [...table.players, ...table.queue];
  const chip = (/** @type {Person} */ person) =>
    h(
      `li.${person.presence}${person.name === me ? ".yours" : ""}`,
      {},
      avatar(person.name),
      person.ready && h("span.ready", {}, icon("tick")),
      h("span.name", {}, who(person.name), h("small", {}, stateOf(table, person))),
    );
  const attributes = { "aria-label": "Players" };
  return h(
    everybody.length > CROWD ? "ul.people.crowd" : "ul.people",
    attributes,
    ...everybody.map(chip),
  );
};

/**
 * The first `most` rows, and the reader's own.
 * @type {(standings: Wire.Standing[], me: string, most?: number) => Child}
 */
export const standingsOf = (standings, me, most = standings.length) => {
  const row = (/** @type {Wire.Standing} */ { name, points, games, wins }) =>
    h(
      name === me ? "li.yours" : "li",
      {},
      h("b.place", {}, `${standings.findIndex((one) => one.points === points) + 1}`),
      who(name),
      h("small", {}, `${counted(wins, "win")} in ${games}`),
      h("b", {}, `${points}`, h("span.unseen", {}, " points")),
    );
  const shown = standings.filter(({ name }, at) => at < most || name === me);
  const list = h("ol", {}, ...shown.map(row));
  const title = h("h3", {}, "Standings");
  return standings.length > 0 && h("section.standings", { "aria-label": "Standings" }, title, list);
};

/**
 * @param {Wire.TableInfo} table
 * @param {{me: string, standings: Wire.Standing[], hasResult: boolean, showsCode: boolean}} view
 * @returns {Words}
 */
export const roomOf = (table, { me, standings, hasResult, showsCode }) => {
  const { settings, watchers } = table;
  const link = linkTo(table);
  const code = showsCode && qrCodeFor(link);
  const gathering = h(
    "div.gathering",
    {},
    hasResult
      ? h("h3", {}, `Next: ${describe(settings)}`)
      : h("h2", {}, badge(settings.is), h("span", {}, describe(settings))),
    !hasResult && h("p", {}, games[settings.is].summary),
    people(table, me),
    watchers.length > 0 && h("p", {}, h("small", {}, "Watching: ", ...listed(watchers, 6))),
  );
  const way =
    code && h("figure", {}, code, h("figcaption", {}, "Scan to join", h("small", {}, link)));
  const score = standingsOf(standings, me, CROWD);
  return hasResult ? [way, score, gathering] : [gathering, way, score];
};
