// The header, and what its buttons open: the invitation, the table's controls, and the rules.

import { standing } from "./circle.js";
import { avatar, button, byId, h, onSubmit, who } from "./dom.js";
import { fill } from "./fill.js";
import { command, send } from "./link.js";
import { showRecords } from "./records.js";
import { closeSheet, isShowing, showSheet } from "./sheet.js";

const CONTROLS = "At this table";
const RULES = [
  [
    "Classic",
    "The whole deck is dealt. Each round, everybody's first card goes to the next seat. The most points win: an ace is 1, a court card 10, and any other its number.",
  ],
  [
    "Sets",
    "As classic, but you choose the card: any except the one that you have just received. A pair earns 10 more points, three of a rank 30, and all four 60. If your time runs out, a card is chosen for you.",
  ],
  [
    "Mines",
    "A number counts the mines that touch it. Open every safe cell together; one mine ends it for all. To chord, choose a number whose mines are flagged: its other neighbours open. By keyboard, the arrows move, Enter steps or chords, and F flags.",
  ],
  [
    "Race",
    "Everybody sweeps a copy of the same field. The first to clear it wins, and a mine puts you out.",
  ],
  [
    "Fair deals",
    "This page is run by the host's machine, so it cannot check the deal for you. The terminal client, switch-client, does.",
  ],
];

/** @type {(home: string, table: Table) => void} */
export const showInvitation = (home, { reference }) =>
  showSheet("Invite friends", [home, reference], () => {
    const value = `${home}#table=${reference}`;
    const link = /** @type {HTMLInputElement} */ (
      h("input", { value, readonly: true, "aria-label": "Link to this table" })
    );
    const copy = button("Copy", () => {
      link.select();
      // navigator.clipboard does not exist on a plain-http page.
      if (document.execCommand("copy")) copy.textContent = "Copied";
    });
    return [
      h("img.qr", { src: `qr/${reference}`, alt: "QR code for this table" }),
      h("div.row", {}, link, copy),
      h("p.empty", {}, "In the terminal client, type ", h("code", {}, `join ${reference}`)),
    ];
  });

/** @type {(table: Table) => HTMLElement | false} */
const gift = ({ players, queue }) => {
  const free = players.flatMap(({ name, presence }, seat) =>
    ["here", "idle"].includes(presence) ? [] : h("option", { value: seat + 1 }, name),
  );
  const seat = h("select", { name: "seat", required: true, "aria-label": "Seat to give" }, ...free);
  const heir = h("input", {
    name: "heir",
    required: true,
    "aria-label": "Watcher",
    placeholder: "Watcher",
    value: queue[0] ?? "",
    maxlength: 200,
  });
  const form = h("form.row", {}, seat, heir, h("button", { type: "submit" }, "Give"));
  onSubmit(form, () => {
    const chosen = new FormData(/** @type {HTMLFormElement} */ (form));
    send(`give ${chosen.get("seat")} ${chosen.get("heir")}`);
  });
  return free.length > 0 && h("div", {}, h("h3", {}, "Give a seat to a watcher"), form);
};

/** @type {(table: Table) => void} */
const showControls = (table) => {
  const { players, seat: own, reference, phase } = table;
  const isOwner = own !== null && own === table.owner;
  const isMidGame = own !== null && phase !== "waiting";
  const row = (/** @type {Occupant} */ { name, presence }, /** @type {number} */ seat) =>
    h(
      "li",
      {},
      avatar(name),
      h("div", {}, who(name), h("small", {}, standing(table, seat))),
      isOwner &&
        seat !== own &&
        presence !== "left" &&
        command("Kick", `kick ${name}`, { "aria-label": `Kick ${name}`, class: "quiet" }),
    );
  const leave = () => {
    if (!isMidGame || confirm("Give up your seat in this game?")) send("leave");
  };
  showSheet(CONTROLS, table, () => [
    h("ol.list", {}, ...players.map(row)),
    table.queue.length > 0 && h("p", {}, "Waiting for a seat: ", who(table.queue.join(", "))),
    h(
      "div.controls",
      {},
      isOwner && (table.paused ? command("Resume", "resume") : command("Pause", "pause")),
      isOwner && (table.locked ? command("Unlock", "unlock") : command("Lock", "lock")),
      own === null && !table.queued
        ? command("Take a seat", `join ${reference}`)
        : !isMidGame && command("Only watch", `watch ${reference}`),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen),
      button("Leave table", leave, { class: "danger" }),
    ),
    isOwner && gift(table),
  ]);
};

const toggleFullScreen = () => {
  closeSheet();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
};

const showRules = () =>
  showSheet("How to play", null, () =>
    RULES.flatMap(([title, text]) => [h("h3", {}, title), h("p", {}, text)]),
  );

/** @type {(state: State) => void} */
export const drawMenu = (state) => {
  const { table, name } = state;
  const notes = [table?.settings, table?.locked && "locked", table?.seat === null && "watching"];
  const note = table ? notes.filter(Boolean).join(" · ") : who(name);
  fill(byId("where"), [table?.id, notes, name], () => [
    table ? `Table ${table.id} ` : "Lobby ",
    h("small", {}, note),
  ]);
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { class: "quiet" }, label.toLowerCase());
  fill(byId("menu"), !table, () => [
    table && item("Invite", () => state.table && showInvitation(state.home, state.table)),
    table && item("Table", () => state.table && showControls(state.table)),
    item("Records", showRecords),
    item("Rules", showRules),
    !table && item("Quit", () => send("quit")),
  ]);
  if (table && isShowing(CONTROLS)) showControls(table);
};
