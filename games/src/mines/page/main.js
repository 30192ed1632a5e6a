// A game of Minesweeper: the counters, everybody's progress, and the field.

import { avatar, button, byId, h, icon, who } from "./dom.js";
import { fill } from "./fill.js";
import { changeTiles, layField, mark, reveal, showHint } from "./grid.js";
import { command } from "./link.js";
import { sweeping } from "./sweep.js";

const minesLeft = h("b");
const time = h("b");
const flagging = button("Flag", () => flagByTap(!sweeping.tapFlags), {}, "race");
const tools = h("div.row", {}, flagging, command("Hint", "hint"));
let drawnGame = "";

/** @type {(on: boolean) => void} */
const flagByTap = (on) => {
  sweeping.tapFlags = on;
  flagging.setAttribute("aria-pressed", `${on}`);
};

byId("gauges").append(
  h("span.gauge", {}, icon("mines"), h("span.unseen", {}, "Mines left: "), minesLeft),
  h("span.gauge", { role: "timer" }, icon("clock"), time),
  tools,
);

/** @type {(name: string, value: number, field: Field) => HTMLElement[]} */
const bar = (name, value, { rows, cols, mines }) => {
  const max = rows * cols - mines;
  const share = h("small", {}, `${Math.floor((100 * value) / max)}%`);
  return [who(name), share, h("progress", { max, value, "aria-label": name })];
};

/** @type {(game: Game, field: Field) => HTMLElement[]} */
const racers = (game, field) =>
  game.players.map((name, seat) => {
    const isOut = field.out.includes(seat);
    const flags = `${isOut ? ".out" : ""}${seat === game.seat ? ".own" : ""}`;
    return h(
      `li${flags}`,
      {},
      avatar(name),
      ...bar(isOut ? `${name} (out)` : name, field.opened[seat], field),
    );
  });

/** @type {(game: Game, field: Field) => HTMLElement[]} */
const team = ({ players }, field) => {
  const opened = field.opened.reduce((sum, cells) => sum + cells);
  return [
    h(
      "li",
      {},
      h("span.team", {}, ...players.map(avatar)),
      ...bar(players.join(", "), opened, field),
    ),
  ];
};

/** @type {(state: State, game: Game, field: Field, frame: Frame) => void} */
export const drawMines = (state, game, field, { tiles, changes, reports = [] }) => {
  const { seconds } = state.clock;
  const isRace = state.table?.kind === "race";
  sweeping.canMove = game.seat !== null && !game.over && !field.out.includes(game.seat);
  tools.hidden = !sweeping.canMove;
  minesLeft.textContent = `${state.outcome?.cleared && !isRace ? 0 : field.mines - field.flags}`;
  time.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  // Racers' fields are their own secret, so a spectator has only the bars.
  byId("yard").hidden = isRace && game.seat === null;
  byId("mines").classList.toggle("bars-only", byId("yard").hidden === true);
  const facts = [game.players, game.seat, isRace, field.opened, field.out, field.mines];
  fill(byId("rivals"), facts, () => (isRace ? racers : team)(game, field));

  if (game.over) showHint([]);
  if (tiles) layField(field, tiles);
  if (changes) changeTiles(changes);
  mark("last", field.last);
  // Coming back tells the same game again, and a tap that was to flag must not step.
  if (game.key !== drawnGame) flagByTap(false);
  drawnGame = game.key;
  if (reports.some((report) => report.event === "dealt" && !report.replay)) {
    showHint([]);
    mark("cursor", field.last ?? 0);
    reveal(field.last ?? 0, true);
  } else if (!sweeping.canMove && (tiles || changes?.length) && field.last !== null)
    reveal(field.last);
  for (const report of reports) {
    if (report.event !== "hint") continue;
    const places = [...report.text.matchAll(/\b(\d+) (\d+)\b/g)];
    const cells = places.map(([, row, col]) => (+row - 1) * field.cols + +col - 1);
    showHint(cells);
    mark("cursor", cells[0]);
    reveal(cells[0]);
  }
};
