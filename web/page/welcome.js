// The way in: a name, perhaps an invitation, and the wait for the server or for a seat's owner.

import { box, byId, h, onSubmit, present } from "./dom.js";
import { fill } from "./fill.js";
import { redraw } from "./frame.js";
import { clearLog } from "./log.js";
import { keep, lastName, recall } from "./memory.js";
import { say } from "./phrases.js";
import { beginSession, readReference, session } from "./session.js";

let isVisiting = false;
/** Why the last visit ended. @type {Words} */
let refusal = [];

export const isInside = () => isVisiting && session.hasArrived;

/** The table that the address names. It stays there, through reloads, until it has been used. */
const invitation = () =>
  readReference(new URLSearchParams(location.hash.slice(1)).get("table") ?? "");

const spendInvitation = () => history.replaceState(history.state, "", location.pathname);

/** @param {import("./session.js").Visit} visit */
const begin = (visit) => {
  isVisiting = true;
  refusal = [];
  beginSession(visit, {
    arrived: spendInvitation,
    ended: (why, farewell) => {
      isVisiting = false;
      refusal = why;
      if (farewell?.is === "Denied" && farewell.value.is === "NoSuchTable") spendInvitation();
      clearLog();
      redraw();
    },
  });
  redraw();
};

/** Comes back to where this tab was before a reload, unless the address invites it elsewhere. */
export const resumeVisit = () => {
  const visit = recall("visit");
  const table = invitation();
  box("name").value ||= lastName();
  if (visit) begin(table ? { ...visit, wish: { is: "Join", value: table } } : visit);
};

/** @returns {Words} */
const progress = () => {
  if (session.claimEndsAt) {
    const name = session.name || box("name").value;
    return say`${name} has a seat here. If that is you, ask the table's owner to let you back in: it takes them one tap.`;
  }
  if (session.link.health === "outdated") return ["The server has been updated. Reload this page."];
  if (!["down", "lost"].includes(session.link.health)) return ["Connecting…"];
  return ["The server does not answer. Are you on the same Wi-Fi? Still trying…"];
};

export const drawWelcome = () => {
  const table = invitation();
  const isNew = byId("enter").hidden || !byId("pitch").textContent;
  byId("enter").hidden = isVisiting;
  byId("arriving").hidden = !isVisiting;
  byId("watch").hidden = !table;
  byId("pitch").textContent = table
    ? `You are invited to table ${table.value}.`
    : "Games for everybody in the room.";
  if (isVisiting) {
    fill(byId("progress"), [session.claimEndsAt, session.link.health], progress);
  } else {
    byId("refusal").replaceChildren(...present(refusal));
    if (isNew) box("name").focus();
  }
};

byId("logo").append(...[..."SWITCH"].map((letter, at) => h("i", { "--turn": at - 2.5 }, letter)));

onSubmit(byId("enter"), ({ submitter }) => {
  if (isVisiting) return;
  const table = invitation();
  /** @type {Wire.Wish} */
  let wish = { is: "AnySeat" };
  if (submitter?.id === "browse") wish = { is: "Lobby" };
  else if (table) wish = { is: submitter?.id === "watch" ? "Watch" : "Join", value: table };
  begin({ name: box("name").value, server: "", wish });
});

byId("give-up").addEventListener("click", () => session.quit());

addEventListener("hashchange", () => {
  const table = invitation();
  if (table && isInside()) {
    spendInvitation();
    session.request({ is: "Join", value: table });
  }
  redraw();
});

addEventListener("pagehide", () => isVisiting && session.handOver());
addEventListener("pageshow", ({ persisted }) => persisted && keep("handover", null));

for (const type of ["visibilitychange", "online", "pageshow"]) {
  addEventListener(type, () => isVisiting && !document.hidden && session.link.wake());
}
