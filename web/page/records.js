// The records: ratings, best times and finished games; everybody's, or the player's own.

import { games } from "/catalogue.js";
import { button, h } from "./dom.js";
import { fill } from "./fill.js";
import { redraw } from "./frame.js";
import { counted, inSeconds, listed, who } from "./phrases.js";
import { showReplay } from "./replay.js";
import { session } from "./session.js";
import { showSheet } from "./sheet.js";
import { wordDenial } from "./words.js";

/** @typedef {{title: string, place: number, name: string, own: boolean, note: string, figure: string}} Rung */

/** @type {(rankings: Wire.Rankings) => Rung[]} */
const rungsOf = ({ ratings, times }) => [
  ...ratings.map((one) => ({
    ...one,
    title: `Ratings in ${games[one.game].title}`,
    note: `${counted(one.wins, "win")} in ${counted(one.games, "game")}`,
    figure: `${one.rating}`,
  })),
  ...times.map((one) => ({
    ...one,
    title: `Best times at ${one.level}`,
    note: "",
    figure: inSeconds(one.millis),
  })),
];

/** @type {(rungs: Rung[]) => HTMLElement[]} */
const ladders = (rungs) => {
  const row = (/** @type {Rung} */ { place, name, own, note, figure }) =>
    h(
      own ? "li.yours" : "li",
      {},
      h("b.place", {}, `${place}`),
      h("div", {}, who(name), h("small", {}, note)),
      h("b", {}, figure),
    );
  return [...new Set(rungs.map(({ title }) => title))].flatMap((title) => {
    const ladder = rungs.filter((rung) => rung.title === title).sort((a, b) => a.place - b.place);
    return [h("h3", {}, title), h("ol.list", {}, ...ladder.map(row))];
  });
};

/** @type {(summary: Wire.GameSummary) => HTMLElement} */
const pastGame = ({ id, ended, settings, players, outcome, own }) => {
  const when = new Date(ended * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const winners = outcome.winners.map((seat) => players[seat]);
  const isPlaced = own !== null && outcome.seats.some(({ place }) => place > 1);
  return h(
    own === null ? "li" : "li.yours",
    {},
    h(
      "div",
      {},
      h(
        "b",
        {},
        `${games[settings.is].title}: `,
        ...listed(winners),
        winners.length ? " won" : "lost",
      ),
      h(
        "small",
        {},
        ...listed(players, 4),
        isPlaced && ` · your place: ${outcome.seats[own].place}`,
      ),
      h("small", {}, `Game ${id} · ${when}`),
    ),
    button("Replay", () => showReplay(id), { "aria-label": `Replay game ${id}` }),
  );
};

/** What the sheet has been told so far. */
class Records {
  /** @type {Rung[]} */
  rungs = [];
  /** Where the next page of the rankings starts. @type {number | null} */
  moreRungs = null;
  /** @type {Wire.GameSummary[]} */
  games = [];
  hasMoreGames = false;
  unanswered = 0;
  /** @type {Wire.Denied | null} */
  denied = null;

  /** @param {boolean} isOwn */
  constructor(isOwn) {
    this.isOwn = isOwn;
  }

  /** @param {Wire.Query} value */
  async load(value) {
    this.unanswered++;
    const { denied, answers } = await session.query(value);
    this.unanswered--;
    this.denied ??= denied;
    for (const answer of answers) {
      if (answer.is === "Top") this.#addRankings(answer.value);
      if (answer.is === "History") this.#addGames(answer.value);
    }
    redraw();
  }

  /** The asker's own rows come with every page. @param {Wire.Rankings} rankings */
  #addRankings(rankings) {
    const key = (/** @type {Rung} */ { title, place, name }) => `${title} ${place} ${name}`;
    const known = this.rungs.map(key);
    const wanted = rungsOf(rankings).filter((rung) => rung.own || !this.isOwn);
    this.rungs.push(...wanted.filter((rung) => !known.includes(key(rung))));
    this.moreRungs = this.isOwn ? null : rankings.more;
  }

  /** @param {Wire.GameSummary[]} page */
  #addGames(page) {
    const oldest = this.games.at(-1)?.id ?? Number.POSITIVE_INFINITY;
    this.games.push(...page.filter(({ id }) => id < oldest));
    this.hasMoreGames = (page.at(-1)?.id ?? 0) > 1;
  }

  /** @returns {Words} */
  build() {
    const { isOwn, moreRungs } = this;
    const before = this.games.at(-1)?.id ?? null;
    /** @type {(label: string, own: boolean) => HTMLElement} */
    const tab = (label, own) =>
      button(label, () => showRecords({ is: "History", before: null, own }), {
        "aria-pressed": `${own === isOwn}`,
      });
    const tabs = h("div.tabs", {}, tab("Everybody", false), tab("Mine", true));
    if (this.denied) return [tabs, h("p.empty", {}, ...wordDenial(this.denied))];
    const waiting = session.isReady
      ? "Loading…"
      : "The connection is down. They come when it is back.";
    const nothing = (/** @type {string} */ words) =>
      h("p.empty", {}, this.unanswered ? waiting : words);
    return [
      tabs,
      ...ladders(this.rungs),
      !this.rungs.length &&
        !this.unanswered &&
        nothing("No rankings yet. They are for games of skill between people."),
      moreRungs !== null && button("Lower places", () => this.load({ is: "Top", from: moreRungs })),
      h("h3", {}, "Finished games"),
      before === null ? nothing("None yet.") : h("ul.list", {}, ...this.games.map(pastGame)),
      this.hasMoreGames &&
        button("Earlier games", () => this.load({ is: "History", before, own: isOwn })),
    ];
  }
}

/** @param {Exclude<Wire.Query, {is: "Replay"}>} [wanted] Where one of the lists is to start. */
export const showRecords = (wanted) => {
  /** @type {Wire.Query} */
  const history = wanted?.is === "History" ? wanted : { is: "History", before: null, own: false };
  const records = new Records(history.own);
  records.load(wanted?.is === "Top" ? wanted : { is: "Top", from: 1 });
  records.load(history);
  const draw = (/** @type {HTMLElement} */ body) =>
    fill(body, [records, session.isReady], () => records.build());
  showSheet({ title: "Records", draw });
};
