// The records: ratings, best times, finished games, and one of those move by move.

import { button, counted, h, inSeconds, who } from "./dom.js";
import { send } from "./link.js";
import { GAMES } from "./lobby.js";
import { entry } from "./log.js";
import { finalHands } from "./result.js";
import { isShowing, showSheet } from "./sheet.js";

/** A replay can have 52,000 switches; its beginning and its result are shown. */
const REPLAYED_LINES = 5000;

/** @type {Rankings | null} */
let rankings = null;
/** @type {Past[]} */
let games = [];
let replayed = 0;
let moves = h("div");

/** @type {(title: string, rows: [string, string, string][]) => HTMLElement} */
const ladder = (title, rows) => {
  const rung = (/** @type {string[]} */ [name, note, figure]) =>
    h("li", {}, h("div", {}, who(name), h("small", {}, note)), h("b", {}, figure));
  return h("div", {}, h("h3", {}, title), h("ol.list.ladder", {}, ...rows.map(rung)));
};

/** @type {(rankings: Rankings) => HTMLElement[]} */
const ladders = ({ ratings, times }) => [
  ...[...new Set(ratings.map(({ game }) => game))].map((kind) =>
    ladder(
      `Ratings in ${kind}`,
      ratings
        .filter(({ game }) => game === kind)
        .map((one) => [
          one.name,
          `${counted(one.wins, "win")} in ${counted(one.games, "game")}`,
          `${one.rating}`,
        ]),
    ),
  ),
  ...[...new Set(times.map(({ level }) => level))].map((wanted) =>
    ladder(
      `Best times at ${wanted}`,
      times
        .filter(({ level }) => level === wanted)
        .map((one) => [one.name, "", inSeconds(one.millis)]),
    ),
  ),
];

/** @type {(past: Past) => HTMLElement} */
const pastGame = ({ id, ended, game, players, winners }) => {
  const when = new Date(ended).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const title = [
    `${GAMES[game][0]}: `,
    ...(winners.length ? [who(winners.join(", ")), " won"] : ["lost"]),
  ];
  const about = `Game ${id} · ${counted(players.length, "player")} · ${when}`;
  const replay = button("Replay", () => send(`replay ${id}`), {
    "aria-label": `Replay game ${id}`,
  });
  return h("li", {}, h("div", {}, h("b", {}, ...title), h("small", {}, about)), replay);
};

const draw = () => {
  const oldest = games.at(-1)?.id ?? 0;
  const ranked = rankings ? ladders(rankings) : [];
  const unranked = h(
    "p.empty",
    {},
    "Nobody is ranked yet. Classic, seeded and hinted games do not count.",
  );
  showSheet("Records", [rankings, games], () => [
    ...(ranked.length || !rankings ? ranked : [unranked]),
    h("h3", {}, "Finished games"),
    games.length ? h("ul.list", {}, ...games.map(pastGame)) : h("p.empty", {}, "None yet."),
    oldest > 1 && button("Earlier games", () => send(`history ${oldest}`)),
  ]);
};

export const showRecords = () => {
  games = [];
  draw();
  if (send("top")) send("history");
};

/** A double tap asks for the same games twice. @type {(past: Past) => boolean} */
const isEarlier = ({ id }) => id < (games.at(-1)?.id ?? Infinity);

/** @type {(report: Told) => void} */
const addToReplay = (report) => {
  if (report.event === "dealt") {
    moves = h("div.lines");
    showSheet("Replay", ++replayed, () => [button("All records", showRecords), moves]);
  }
  if (report.event === "result" && report.players[0].hand) {
    moves.before(h("div.felt.hands", {}, ...finalHands(report, "")));
  }
  const lines = moves.childElementCount;
  if (lines < REPLAYED_LINES || report.event === "result") moves.append(entry(report));
  else if (lines === REPLAYED_LINES)
    moves.append(h("p", {}, "… A terminal's replay has the rest."));
};

/**
 * Draws an answer that belongs in the records. Returns whether `report` was one.
 * @type {(report: Told) => boolean}
 */
export const takeRecords = (report) => {
  if (report.replay) addToReplay(report);
  else if (!isShowing("Records")) return false;
  else if (report.event === "top") rankings = report;
  else if (report.event === "history") games = [...games, ...report.games.filter(isEarlier)];
  else return false;
  if (!report.replay) draw();
  return true;
};
