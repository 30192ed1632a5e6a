// Asks for a name, then folds the server's frames into the state and draws it.

import { face } from "./cards.js";
import { box, byId, h, onSubmit } from "./dom.js";
import { connect, send } from "./link.js";
import { refreshTables, takeTables } from "./lobby.js";
import { addToLog, keepOnlyChat } from "./log.js";
import { lastName, recall, remember } from "./memory.js";
import { drawMenu } from "./menu.js";
import { paced } from "./pace.js";
import { takeRecords } from "./records.js";
import { closeSheet, toast } from "./sheet.js";
import { drawTable } from "./table.js";

const NO_GAME = { table: null, game: null, outcome: null, clock: { seconds: 0, turn: null } };

/** @type {State} */
const state = { name: "", home: "", ...NO_GAME };

/** The table that the address names. It is taken out, so that a reload does not lead there again. */
const takeInvitation = () => {
  const table = new URLSearchParams(location.hash.slice(1)).get("table");
  if (table) history.replaceState(null, "", location.pathname);
  return table?.slice(0, 20) ?? null;
};

/** @type {string | null} */
let invitation = null;

const showWelcome = (refusal = "") => {
  closeSheet();
  [byId("welcome").hidden, byId("app").hidden, byId("watch").hidden] = [false, true, !invitation];
  byId("pitch").textContent = invitation
    ? `You are invited to table ${invitation}.`
    : "Cards and Minesweeper for everybody in the room.";
  byId("refusal").textContent = refusal;
  document.title = "SWITCH";
  box("name").value ||= lastName();
  box("name").focus();
};

/** @type {Record<string, string>} */
const PARTINGS = {
  quit: "",
  replaced: "You are playing in another tab now. Join to play here instead.",
};

/** @type {(frame: Frame) => void} */
const draw = paced((frame) => {
  const reason = frame.text?.replace("`tables`", "Browse tables");
  if (frame.bye) return showWelcome(PARTINGS[frame.bye] ?? `error: ${reason}`);
  const before = byId("app").hidden ? undefined : (state.table?.reference ?? null);
  const gameBefore = state.game?.key;
  if (frame.welcome) {
    Object.assign(state, NO_GAME, frame.welcome);
    [byId("welcome").hidden, byId("app").hidden, invitation] = [true, false, null];
    keepOnlyChat();
  }
  if (frame.table !== undefined) state.table = frame.table;
  if (frame.game !== undefined) state.game = frame.game;
  state.clock = frame.clock ?? state.clock;
  const { table, name } = state;
  const reference = table?.reference ?? null;
  if (frame.welcome || reference !== before) toast("");
  const reports = (frame.reports ?? []).filter(
    (report) => !takeRecords(report) && !takeTables(report),
  );
  for (const report of reports) {
    if (report.event === "result") state.outcome = report;
    if (report.event === "error") toast(report.message);
  }
  if (!state.game?.over) state.outcome = null;
  addToLog(reports);

  [byId("table").hidden, byId("lobby").hidden] = [!table, !!table];
  if (frame.welcome || frame.table !== undefined || state.game?.key !== gameBefore) {
    const watch = !table || (table.seat === null && !table.queued);
    const watched = table?.seat === null ? state.game?.key : undefined;
    remember({ name, table: reference, watch, back: true, watched });
    drawMenu(state);
  }
  if (reference !== before) {
    closeSheet();
    if (document.activeElement !== box("message")) byId("where").focus();
    refreshTables();
  }
  if (table) drawTable(state, table, { ...frame, reports });
  document.title = state.game?.cards?.passable.length ? "Your turn · SWITCH" : "SWITCH";
});

onSubmit(byId("enter"), ({ submitter }) => {
  const choice = submitter?.id;
  const table = choice === "browse" ? null : invitation;
  connect({ name: box("name").value, table, watch: !!choice, back: false }, draw);
});

addEventListener("hashchange", () => {
  invitation = takeInvitation();
  if (byId("app").hidden) return showWelcome();
  if (invitation) send(`join ${invitation}`);
  invitation = null;
});

byId("loading").remove();
byId("logo").append(
  ...[..."SWITCH"].map((letter, index) =>
    h("span.card", { "--turn": index - 2.5 }, face(letter + "SHCD"[index % 4], true)),
  ),
);

invitation = takeInvitation();
const visit = recall();
if (!visit) showWelcome();
else connect(invitation ? { ...visit, table: invitation, watch: false, back: false } : visit, draw);
