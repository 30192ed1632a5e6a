// A table: the game's scene or the time between games, with the prompt and the buttons under it.

import { drawActions } from "./actions.js";
import { byId, h } from "./dom.js";
import { fill, fillWith } from "./fill.js";
import { redraw } from "./frame.js";
import { own } from "./game.js";
import { brace, isSteady } from "./gesture.js";
import { linkTo } from "./invitation.js";
import { promptAt } from "./prompt.js";
import { resultOf } from "./result.js";
import { roomOf } from "./room.js";
import { SceneBox } from "./scene-box.js";
import { session } from "./session.js";
import { closeSheet } from "./sheet.js";

/** @typedef {import("./game.js").Game} Game */

const sceneBox = new SceneBox(byId("scene"));
/** What was drawn last. @type {{game: Game | null, isOver: boolean, isYourTurn: boolean}} */
let before = { game: null, isOver: false, isYourTurn: false };
let wasReady = false;
let tick = 0;

/** @type {(table: Wire.TableInfo, game: Game) => Prompt} */
const drawScene = (table, game) => {
  const now = game.now();
  const pending = session.requests.unanswered.flatMap((request) =>
    request.is === "Act" && request.game === game.key ? [own(request.action)] : [],
  );
  clearTimeout(tick);
  if (!game.result) {
    const untilNextSecond = now.timeLeft ? now.timeLeft % 1000 : 1000 - (now.clock % 1000);
    tick = window.setTimeout(redraw, untilNextSecond + 1);
  }
  return game.scene.draw({
    ...now,
    awaited: table.paused ? [] : now.awaited,
    pending,
    occupants: table.players,
    isLive: game === before.game && wasReady && !document.hidden,
    isSteady: isSteady(),
  });
};

/** @type {(table: Wire.TableInfo, game: Game | null) => void} */
const drawBetween = (table, game) => {
  const view = {
    me: session.name,
    standings: session.standings,
    hasResult: !!game,
    showsCode: session.place.is === "Watching" || !table.games,
  };
  byId("result").hidden = !game;
  byId("between").dataset.for = session.place.is === "Watching" ? "watcher" : "player";
  fill(byId("result"), [game?.key, game?.seat], () => (game ? resultOf(game) : []));
  const { countdown } = session;
  fill(byId("room"), [table, view, linkTo(table), countdown], () =>
    countdown ? [h("b.countdown", { "aria-hidden": "true" }, `${countdown}`)] : roomOf(table, view),
  );
};

/** Typing and a sheet keep the focus. */
const mayTakeFocus = () => !document.activeElement?.closest("#chat, dialog");

/**
 * Returns whether the player must choose now.
 * @type {(table: Wire.TableInfo) => boolean}
 */
export const drawTable = (table) => {
  const isStale = table.phase === "dealing" && !!session.game?.result;
  const game = session.game?.isCaughtUp && !isStale ? session.game : null;
  const isOver = !!game?.result;
  const isNew = game !== before.game || isOver !== before.isOver;
  const hasScene = !!game && (!isOver || !!game.result?.summary.keepsScene);
  if (isNew) brace();

  byId("scene").hidden = !hasScene;
  byId("between").hidden = !!game && !isOver;
  byId("table").dataset.shows = hasScene ? (isOver ? "both" : "scene") : "between";
  if (!game || isOver) drawBetween(table, game);
  drawActions(table);
  sceneBox.show(hasScene ? game.scene.element : null, isNew);
  const prompt = promptAt(table, hasScene ? drawScene(table, game) : null);
  fillWith(byId("words"), prompt.words);
  fillWith(byId("note"), prompt.note ?? []);

  const isYourTurn = !!prompt.isYourTurn;
  const isDealtIn = isNew && !!game && !isOver && game.seat !== null;
  if (isDealtIn || (isYourTurn && !before.isYourTurn)) comeForward();
  if (isNew) byId("between").scrollTop = 0;
  if (isNew && game && mayTakeFocus()) {
    if (isOver) byId("result").focus({ preventScroll: true });
    else game.scene.focus();
  }
  // The turn that goes on after a pause is no news.
  before = { game, isOver, isYourTurn: table.paused ? before.isYourTurn : isYourTurn };
  wasReady = session.isReady;
  return isYourTurn;
};

const comeForward = () => {
  if (!byId("sheet").hasAttribute("open")) return;
  brace();
  closeSheet();
  session.game?.scene.focus();
};
