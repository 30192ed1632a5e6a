// The header: where the player is, and the buttons that open the sheets.

import { showControls } from "./controls.js";
import { button, byId, h } from "./dom.js";
import { fill } from "./fill.js";
import { describe } from "./game.js";
import { showInvitation } from "./invitation.js";
import { who } from "./phrases.js";
import { showRecords } from "./records.js";
import { showReplay } from "./replay.js";
import { showRules } from "./rules.js";
import { session } from "./session.js";

/** By their titles. @type {Record<string, () => void>} */
const SHEETS = {
  Invite: showInvitation,
  Table: showControls,
  Records: showRecords,
  Rules: showRules,
};

/** @param {string} title */
export const reopenSheet = (title) => {
  const [, game] = title.match(/^Game (\d+)$/) ?? [];
  if (game) showReplay(Number(game));
  else SHEETS[title]?.();
};

/** @type {(label: string, act?: () => void) => HTMLElement} */
const item = (label, act = SHEETS[label]) =>
  button(label, act, { class: "quiet" }, label.toLowerCase());

export const drawHeader = () => {
  const { table, name, place } = session;
  const notes = [
    table && describe(table.settings),
    table?.locked && "locked",
    place.is === "Watching" && "watching",
  ];
  fill(byId("where"), [table?.id, notes, name], () => [
    table ? `Table ${table.id} ` : "Lobby ",
    h("small", {}, table ? notes.filter(Boolean).join(" · ") : who(name)),
  ]);
  fill(byId("menu"), !table, () => [
    table && item("Invite"),
    table && item("Table"),
    item("Records"),
    item("Rules"),
    !table && item("Quit", () => session.quit()),
  ]);
};
