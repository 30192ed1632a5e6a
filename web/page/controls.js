// The sheet about this table: everybody who is at it, the standings, and the owner's controls.

import { asking, requestButton } from "./actions.js";
import { avatar, button, h, onSubmit, select } from "./dom.js";
import { fill } from "./fill.js";
import { say, who } from "./phrases.js";
import { standingsOf, stateOf } from "./room.js";
import { referenceTo, session } from "./session.js";
import { ask, closeSheet, showSheet } from "./sheet.js";

/**
 * A button whose request hits others, or cannot be undone.
 * @type {(verb: string, question: Words, request: Wire.Request, label?: string) => HTMLElement}
 */
const askingButton = (verb, question, request, label = verb) =>
  button(verb, async () => (await ask(question, verb)) && session.request(request), {
    "aria-label": label,
    class: "danger",
  });

/** @type {(name: string, state: string, control: Child) => HTMLElement} */
const row = (name, state, control) =>
  h("li", {}, avatar(name), h("div", {}, who(name), h("small", {}, state)), control);

/** @type {(name: string) => Child} */
const kick = (name) => {
  const from = session.isHost ? "the server" : "this table";
  const question = [...say`Kick ${name}? `, `They stay out of ${from} until they are let back.`];
  const request = /** @type {const} */ ({ is: "Kick", value: name });
  return (
    session.mayRule &&
    name !== session.name &&
    askingButton("Kick", question, request, `Kick ${name}`)
  );
};

/** @type {(name: string) => Child} */
const unban = (name) =>
  requestButton("Let back", { is: "Unban", value: name }, { "aria-label": `Let ${name} back` });

/** @type {(table: Wire.TableInfo) => Child} */
const gift = ({ players, queue, watchers, phase }) => {
  const seats = players.flatMap(({ name, presence }, seat) =>
    ["here", "idle"].includes(presence) ? [] : h("option", { value: seat }, name),
  );
  const heirs = [...queue.map(({ name }) => name), ...watchers].map((name) =>
    h("option", { value: name }, name),
  );
  const seat = select({ name: "seat", required: true, "aria-label": "Seat to give" }, seats);
  const heir = select({ name: "heir", required: true, "aria-label": "Watcher" }, heirs);
  const form = h("form.row", {}, seat, heir, h("button", { type: "submit" }, "Give"));
  onSubmit(form, async () => {
    const request = /** @type {const} */ ({ is: "Give", seat: Number(seat.value), to: heir.value });
    const question = say`Give the seat of ${players[request.seat].name} to ${request.to}?`;
    if (await ask(question, "Give")) session.request(request);
  });
  const isPossible = phase === "playing" && seats.length > 0 && heirs.length > 0;
  return isPossible && h("div", {}, h("h3", {}, "Give a seat to a watcher"), form);
};

const toggleFullScreen = () => {
  closeSheet();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
};

/** @type {(table: Wire.TableInfo) => Words} */
const ownersButtons = ({ paused, locked, phase, players, games }) => [
  phase === "playing" &&
    requestButton(paused ? "Resume" : "Pause", { is: "Pause", on: !paused, table: null }),
  requestButton(locked ? "Unlock" : "Lock", { is: "Lock", on: !locked, table: null }),
  phase === "playing" &&
    players.length === 1 &&
    askingButton("New game", ["Give this game up?"], { is: "Again", after: games }),
  session.standings.length > 0 &&
    askingButton("Reset standings", ["Set everybody's points to zero?"], {
      is: "ResetStandings",
      table: null,
    }),
];

/** @type {(table: Wire.TableInfo) => Words} */
const controls = (table) => {
  const { place } = session;
  const isMidGame = place.is === "Seated" && table.phase !== "waiting";
  const value = referenceTo(table);
  return [
    h(
      "ul.list",
      {},
      ...[...table.players, ...table.queue].map((one) =>
        row(one.name, stateOf(table, one), one.presence !== "left" && kick(one.name)),
      ),
      ...table.watchers.map((name) => row(name, "watching", kick(name))),
      ...table.banned.map((name) => row(name, "kicked", session.mayRule && unban(name))),
    ),
    table.more_watchers && h("p.empty", {}, "More are watching."),
    h(
      "div.controls",
      {},
      ...(session.mayRule ? ownersButtons(table) : []),
      place.is === "Watching"
        ? requestButton("Take a seat", { is: "Join", value })
        : !isMidGame && requestButton("Only watch", { is: "Watch", value }),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen),
      isMidGame
        ? askingButton("Leave table", ["Give up your seat in this game?"], { is: "Leave" })
        : requestButton("Leave table", { is: "Leave" }, { class: "danger" }),
    ),
    session.mayRule && gift(table),
    standingsOf(session.standings, session.name),
  ];
};

/** @param {HTMLElement} body */
const draw = (body) => {
  const { table, place, standings, isHost } = session;
  if (table) fill(body, [table, place, standings, isHost, asking()], () => controls(table));
};

export const showControls = () => showSheet({ title: "Table", draw });
