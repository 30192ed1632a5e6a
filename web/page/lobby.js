// The lobby: the public tables, kept fresh, and the form for a new one.

import { box, button, byId, h, icon, onSubmit, who } from "./dom.js";
import { fill } from "./fill.js";
import { command, isConnected, send } from "./link.js";

const REFRESH_MS = 2000;

/** @type {Record<Kind, [string, string]>} */
export const GAMES = {
  classic: ["Classic", "Pure luck: watch the cards go round"],
  sets: ["Sets", "Choose what to pass, and collect ranks"],
  mines: ["Mines", "Clear one minefield together"],
  race: ["Race", "The same field each; the fastest wins"],
};

const form = /** @type {HTMLFormElement} */ (byId("new"));
let firstTable = 0;
let isAsking = false;

export const refreshTables = () => {
  if (byId("lobby").hidden || document.hidden || !isConnected()) return;
  isAsking = send(`tables ${firstTable}`);
};
setInterval(refreshTables, REFRESH_MS);

/** @type {(label: string, from: number) => HTMLElement} */
const turnPage = (label, from) =>
  button(label, () => {
    firstTable = from;
    refreshTables();
  });

/** @type {(listed: Listed) => HTMLElement} */
const row = ({ table, game, settings, players, seats, phase, locked, owner }) => {
  const isFull = phase === "waiting" && players >= seats;
  const about = [`${players} of ${seats} seats`, locked ? "locked" : phase].join(" · ");
  return h(
    "li.panel",
    {},
    h(`span.badge.${game}`, {}, icon(game)),
    h(
      "div",
      {},
      h("b", {}, `Table ${table}`, owner && " · ", owner && who(owner)),
      h("small", {}, settings),
      h("small", {}, about),
    ),
    !locked &&
      command("Watch", `watch ${table}`, { "aria-label": `Watch table ${table}`, class: "quiet" }),
    !locked && !isFull && command("Join", `join ${table}`, { "aria-label": `Join table ${table}` }),
  );
};

/**
 * Draws a list of tables that the lobby asked for. Returns whether `report` was one.
 * @type {(report: Told) => boolean}
 */
export const takeTables = (report) => {
  if (report.event !== "tables" || !(isAsking || !byId("lobby").hidden)) return false;
  isAsking = false;
  const { tables, more } = report;
  fill(byId("tables"), [tables, more, firstTable], () => [
    tables.length
      ? h("ul", {}, ...tables.map(row))
      : h("p.empty", {}, "No tables yet. Open the first one!"),
    firstTable > 0 && turnPage("First tables", 0),
    more !== null && turnPage("More tables", more),
  ]);
  return true;
};

const showOptions = () => {
  for (const label of form.querySelectorAll("label")) {
    const [kinds, control] = [label.dataset.for, /** @type {HTMLInputElement} */ (label.control)];
    // The level comes before the sizes, and is in the form's data only while it is enabled.
    const chosen = new FormData(form);
    if (!kinds) continue;
    control.disabled = !kinds
      .split(" ")
      .some((word) => [chosen.get("game"), chosen.get("level")].includes(word));
    label.hidden = control.disabled;
  }
};

byId("games").append(
  ...Object.entries(GAMES).map(([value, [title, blurb]], index) =>
    h(
      "label",
      {},
      h("input.unseen", { type: "radio", name: "game", value, checked: index === 1 }),
      h(
        "span.choice",
        {},
        h(`span.badge.${value}`, {}, icon(value)),
        h("b", {}, title),
        h("small", {}, blurb),
      ),
    ),
  ),
);
form.addEventListener("change", showOptions);
showOptions();

onSubmit(form, () => {
  const words = ["new"];
  new FormData(form).forEach((value, name) => {
    if (value === "" || value === "custom") return;
    words.push(name === "private" ? name : `${name} ${Number.isNaN(+value) ? value : +value}`);
  });
  send(words.join(" "));
});

onSubmit(byId("by-code"), () => send(`join ${box("code").value}`));
