// The buttons under the table: Start and the choice of game, or whatever else is wanted now.

import { games } from "/catalogue.js";
import { button, byId, h, iconButton, select } from "./dom.js";
import { fill } from "./fill.js";
import { KINDS, orderForm, usualOrder } from "./order.js";
import { referenceTo, session } from "./session.js";
import { closeSheet, showSheet } from "./sheet.js";

/**
 * A button that makes one request, and is not live again until that is answered.
 * @type {(label: string, request: Wire.Request, attributes?: import("./dom.js").Attributes) => HTMLElement}
 */
export const requestButton = (label, request, attributes = {}) =>
  button(label, () => session.isAsking(request.is) || session.request(request), {
    "aria-disabled": session.isAsking(request.is),
    ...attributes,
  });

/** The kinds of request that are on their way, since they decide which buttons are live. */
export const asking = () => session.requests.unanswered.map(({ is }) => is);

/** @param {Wire.Order} order */
const changeGame = (order) => session.request({ is: "Game", order, table: null });

/** @param {Wire.Kind} kind */
const showOptions = (kind) => {
  const form = orderForm(kind, async (order) => (await changeGame(order)).denied || closeSheet());
  showSheet({ title: "Next game", draw: (body) => fill(body, null, () => [form]) });
};

/** @type {(chosen: Wire.Kind) => Words} */
const picker = (chosen) => {
  const option = (/** @type {Wire.Kind} */ kind) =>
    h("option", { value: kind, selected: kind === chosen }, games[kind].title);
  const list = select({ "aria-label": "Game" }, KINDS.map(option));
  list.addEventListener("change", () => changeGame(usualOrder(KINDS[list.selectedIndex])));
  return [list, iconButton("Options", () => showOptions(chosen), "options")];
};

/** @type {(table: Wire.TableInfo) => Words} */
const buttons = (table) => {
  const { place, name, isOwner } = session;
  const primary = { class: "primary" };
  const me = [...table.players, ...table.queue].find((person) => person.name === name);
  if (table.paused && isOwner) {
    return [requestButton("Resume", { is: "Pause", on: false, table: null }, primary)];
  }
  if (table.phase !== "waiting") {
    return [me?.presence === "idle" && requestButton("I am back", { is: "Here" }, primary)];
  }
  if (place.is === "Watching") {
    return [requestButton("Take a seat", { is: "Join", value: referenceTo(table) })];
  }
  const after = table.games;
  if (!isOwner) {
    if (me?.ready) return [button("Ready", () => {}, { "aria-disabled": true }, "tick")];
    return [requestButton(after ? "Play again" : "I am ready", { is: "Again", after }, primary)];
  }
  const isSame = session.game?.settings.is === table.settings.is;
  return [
    requestButton(isSame ? "Start again" : "Start", { is: "Start", after, table: null }, primary),
  ];
};

/** @type {(table: Wire.TableInfo) => void} */
export const drawActions = (table) => {
  const asked = session.requests.unanswered.flatMap((one) => (one.is === "Game" ? one.order : []));
  const chosen = asked.at(-1)?.kind ?? table.settings.is;
  const isChoosing = session.isOwner && table.phase === "waiting";
  const hasRoom = table.players.length + table.queue.length < table.seats;
  byId("picker").hidden = !isChoosing;
  byId("add-bot").hidden = !(isChoosing && hasRoom && games[table.settings.is].hasBots);
  fill(byId("add-bot"), asking(), () => [requestButton("Add a bot", { is: "Bot", table: null })]);
  // Apart from the buttons, so that somebody's arrival does not close its open list.
  fill(byId("picker"), chosen, () => picker(chosen));
  fill(byId("buttons"), [table, session.place, session.game?.key, asking()], () => buttons(table));
};
