// The lobby: the public tables, kept fresh, and the ways to a new or a private one.

import { box, button, byId, h, onSubmit } from "./dom.js";
import { fill } from "./fill.js";
import { redraw } from "./frame.js";
import { describe } from "./game.js";
import { badge, orderForm } from "./order.js";
import { counted, who } from "./phrases.js";
import { readReference, session } from "./session.js";
import { toast } from "./toast.js";

const REFRESH_MS = 2000;

/** @type {Extract<Wire.Answer, {is: "Tables"}> | null} */
let listing = null;
let firstTable = 0;
let isStale = true;

const refresh = async () => {
  isStale = false;
  const [answer] = (await session.ask({ is: "Tables", from: firstTable })).answers;
  if (answer?.is === "Tables") listing = answer;
  redraw();
};

setInterval(() => {
  isStale = true;
  if (!byId("lobby").hidden && !document.hidden) redraw();
}, REFRESH_MS);

/** @type {(label: string, from: number) => HTMLElement} */
const turnPage = (label, from) =>
  button(label, () => {
    firstTable = from;
    refresh();
  });

/** @type {(line: Wire.TableLine) => HTMLElement} */
const row = ({ id, settings, players, phase, locked, owner }) => {
  const go = (/** @type {"Join" | "Watch"} */ is) =>
    button(is, () => session.request({ is, value: { is: "Number", value: id } }), {
      "aria-label": `${is} table ${id}`,
      class: is === "Watch" && "quiet",
    });
  return h(
    "li.panel",
    {},
    badge(settings.is),
    h(
      "div",
      {},
      h("b", {}, `Table ${id}`, owner && " · ", owner && who(owner)),
      h("small", {}, describe(settings)),
      h("small", {}, `${counted(players, "player")} · ${locked ? "locked" : phase}`),
    ),
    !locked && go("Watch"),
    !locked && go("Join"),
  );
};

/** @returns {Words} */
const tables = () => {
  if (!listing) return [h("p.empty", {}, "Looking for tables…")];
  return [
    listing.tables.length
      ? h("ul", {}, ...listing.tables.map(row))
      : h("p.empty", {}, "No tables yet. Open the first one!"),
    firstTable > 0 && turnPage("First tables", 0),
    listing.more !== null && turnPage("More tables", listing.more),
  ];
};

export const drawLobby = () => {
  if (isStale && !session.isAsking("Tables")) refresh();
  fill(byId("tables"), [listing, firstTable], tables);
};

const form = orderForm(null, (value) => {
  if (!session.isAsking("New")) session.request({ is: "New", value });
});
form.classList.add("panel");
byId("new").append(form);

onSubmit(byId("by-code"), () => {
  const value = readReference(box("code").value);
  if (value) session.request({ is: "Join", value });
  else toast(["A table has a number, or a code of 8 letters if it is private."]);
});
