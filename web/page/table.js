// A table: which scene is on, what the player is told to do, and the buttons between games.

import { cardName } from "./cards.js";
import { drawCircle, showSwitch } from "./circle.js";
import { button, byId, counted, h, inSeconds, who } from "./dom.js";
import { fill } from "./fill.js";
import { drawHand } from "./hand.js";
import { command } from "./link.js";
import { showInvitation } from "./menu.js";
import { drawMines } from "./mines.js";
import { finalHands } from "./result.js";

/** @typedef {import("./dom.js").Child[]} Words */

const FLIGHTS_AT_ONCE = 4;
const BY_TOUCH = "Tap to step, hold to flag, tap a number to chord";
const BY_MOUSE = "Click to step, right-click to flag, click a number to chord";
const HOW_TO_SWEEP = matchMedia("(pointer: coarse)").matches ? BY_TOUCH : BY_MOUSE;

/** @type {(table: Table) => Words} */
const whileWaiting = ({ players, fewest, most, deals_when_full, owner, seat, games }) => {
  if (deals_when_full) return [`Waiting for players: ${players.length} of ${most}`];
  if (players.length < fewest) return ["Waiting for more players"];
  const seated = `${counted(players.length, "player")} seated`;
  if (games || owner === null) return [seated];
  return owner === seat
    ? [`${seated}. Ready when you are.`]
    : [h("span", {}, "Waiting for ", who(players[owner].name), " to start")];
};

/** @type {(table: Table, game: Game, cards: Cards) => Words} */
const duringCards = (table, game, { round, rounds, passable, choosing, choice, points }) => {
  const [first, ...others] = choosing.map((seat) => game.players[seat]);
  const doing = passable.length
    ? [h("b", {}, "Your turn: pass a card")]
    : first
      ? ["Waiting for ", who(first), others.length > 0 && ` and ${others.length} more`]
      : [
          choice
            ? `You pass the ${cardName(choice)}`
            : table.kind === "sets"
              ? "Switching"
              : "The cards switch by themselves",
        ];
  const facts = [
    round > 0 && `Round ${round} of ${rounds}`,
    game.seat !== null && counted(points, "point"),
    table.queued && "You play in the next game",
  ];
  // These change at every switch, and a screen reader has them from the log.
  return [
    h("span", {}, ...doing),
    h("small", { "aria-hidden": "true" }, facts.filter(Boolean).join(" · ")),
  ];
};

/** @type {(table: Table, outcome: Outcome, me: string) => Words} */
const afterMines = ({ kind }, { winners: [winner], cleared, millis = 0 }, me) => {
  const time = inSeconds(millis);
  if (kind !== "race" || !winner)
    return [
      h(cleared ? "b" : "b.danger", {}, cleared ? `Cleared in ${time}!` : `Lost after ${time}`),
    ];
  const verdict = winner === me ? ["You win"] : [who(winner), " wins"];
  return [h("b", {}, ...verdict, cleared ? ` in ${time}` : ", having got furthest")];
};

/** @type {(state: State, table: Table) => Words} */
const prompt = ({ game, outcome, name }, table) => {
  if (table.paused) return [h("b", {}, "Paused")];
  if (table.phase === "dealing") return ["Dealing…"];
  if (game?.field && outcome) return afterMines(table, outcome, name);
  if (!game || game.over) return whileWaiting(table);
  if (game.cards) return duringCards(table, game, game.cards);
  if (game.seat === null) return [table.queued ? "You have a seat in the next game" : "Watching"];
  return [
    game.field?.out.includes(game.seat)
      ? "You are out. The race goes on."
      : h("small", {}, HOW_TO_SWEEP),
  ];
};

/** @type {(state: State, table: Table) => Words} */
const actions = (state, table) => {
  const { seat, owner, players, games } = table;
  const primary = { class: "primary" };
  if (table.paused && seat !== null && seat === owner)
    return [command("Resume", "resume", primary)];
  // Any line, even an empty one, makes the table wait for an idle player again.
  const isIdle = seat !== null && players[seat].presence === "idle";
  if (table.phase !== "waiting") return [isIdle && command("I am back", "", primary)];
  const hasRoom = players.length < table.most;
  if (seat === null)
    return [hasRoom && !table.queued && command("Take a seat", `join ${table.reference}`)];
  const start = games
    ? command("Start again", "again", primary)
    : command("Start", "start", primary);
  return [
    seat === owner
      ? start
      : command(games ? "Play again" : "Ask for a game", "again", games ? primary : {}),
    seat === owner && hasRoom && table.kind !== "mines" && command("Add a bot", "bot"),
    hasRoom && !games && button("Invite", () => showInvitation(state.home, table)),
  ];
};

/** @type {(state: State, table: Table, frame: Frame) => void} */
export const drawTable = (state, table, frame) => {
  const { outcome, name } = state;
  const game = table.phase === "dealing" && state.game?.over ? null : state.game;
  const scene = game?.field ? "mines" : game && outcome ? "result" : "felt";
  for (const id of ["felt", "mines", "result"]) byId(id).hidden = id !== scene;
  const cards = (scene === "felt" && game?.cards) || null;
  const reports = frame.reports ?? [];
  const isLive = !reports.some((report) => report.event === "dealt");

  const words = h("p", {}, ...prompt(state, table));
  fill(byId("prompt"), words.textContent, () => [...words.childNodes]);
  fill(byId("actions"), table, () => actions(state, table));
  drawHand(cards, isLive);
  if (game?.field) drawMines(state, game, game.field, frame);
  else if (game && outcome) fill(byId("result"), outcome, () => finalHands(outcome, name));
  else drawCircle(state, table, cards);
  // The button that dealt has gone, and the focus with it.
  if (!isLive && document.activeElement === document.body) {
    const first = byId("hand").querySelector("button") ?? byId("scroller");
    first.focus({ preventScroll: true });
  }
  if (!game || !cards || !isLive) return;
  const receivers = reports.flatMap((report) => (report.event === "switch" ? report.to : []));
  for (const to of receivers.slice(-FLIGHTS_AT_ONCE)) showSwitch(game.players.indexOf(to));
};
