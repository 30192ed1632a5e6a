// Starts the page: the welcome, or else the visit that this tab was making. Then draws each frame.

import { drawChat } from "./chat.js";
import { box, byId } from "./dom.js";
import { drawNow, drawWith } from "./frame.js";
import { brace } from "./gesture.js";
import { drawHeader, reopenSheet } from "./header.js";
import { drawLobby } from "./lobby.js";
import { drawOffer } from "./offer.js";
import { session } from "./session.js";
import { closeAll, drawSheet, sheetBeforeReload } from "./sheet.js";
import { drawTable } from "./table.js";
import { toast } from "./toast.js";
import { drawWelcome, isInside, resumeVisit } from "./welcome.js";

/** The table that was drawn last, or else "lobby" or "welcome". @type {number | string} */
let shown = "welcome";
let sheetToReopen = sheetBeforeReload;

/** @param {number | string} place */
const moveTo = (place) => {
  if (shown !== "welcome") toast([]);
  shown = place;
  brace();
  closeAll();
  if (place === "welcome") return;
  if (document.activeElement !== box("message")) byId("where").focus();
  // After this frame, since opening a sheet draws one.
  const title = sheetToReopen;
  sheetToReopen = undefined;
  if (title) queueMicrotask(() => reopenSheet(title));
};

const draw = () => {
  const place = isInside() ? (session.table?.id ?? "lobby") : "welcome";
  byId("welcome").hidden = place !== "welcome";
  byId("app").hidden = place === "welcome";
  byId("lobby").hidden = place !== "lobby";
  byId("table").hidden = typeof place !== "number";
  if (place !== shown) moveTo(place);
  let isYourTurn = false;
  if (place === "welcome") drawWelcome();
  else {
    drawHeader();
    if (session.table) isYourTurn = drawTable(session.table);
    else drawLobby();
    drawOffer();
    drawSheet();
    drawChat();
  }
  const title = isYourTurn ? "Your turn · SWITCH" : "SWITCH";
  if (document.title !== title) document.title = title;
};

// An older browser is left with the note of what the page needs.
if ("HTMLDialogElement" in window && CSS.supports("height: 1dvh")) {
  byId("loading").remove();
  drawWith(draw);
  resumeVisit();
  drawNow();
}
