// The shared log, in the terminal's words, and the box for chat and commands.

import { box, byId, h, onSubmit, who } from "./dom.js";
import { send } from "./link.js";

const KEPT_REPORTS = 1000;
const ADVICE = /^You are in the lobby/;

const log = byId("log");
let follows = true;
let isScrollDue = false;

/** Scrolling forces a layout, so it waits for the one that is coming anyway. */
const follow = () => {
  if (!follows || isScrollDue) return;
  isScrollDue = true;
  requestAnimationFrame(() => {
    isScrollDue = false;
    log.scrollTop = log.scrollHeight;
  });
};

log.addEventListener("scroll", () => {
  if (!isScrollDue) follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
});
new ResizeObserver(follow).observe(log);

/** @type {(report: Told) => HTMLElement} */
export const entry = (report) => {
  const kind = { "data-event": report.event };
  if (report.event === "chat") {
    return h("p", kind, h("b", {}, "<", who(report.from), ">"), " ", h("bdi", {}, report.message));
  }
  const text = report.text
    .replace(/^Your turn: type `pass CARD`/, "Your turn: choose a card")
    .replace(/^You own this table: type `start`/, "You own this table: press Start");
  // Advice quotes commands, and here those take a slash.
  const parts = ADVICE.test(text) ? text.split("`") : [text];
  return h("p", kind, ...parts.map((part, at) => (at % 2 ? h("code", {}, `/${part}`) : part)));
};

/** @type {(reports: Told[]) => void} */
export const addToLog = (reports) => {
  if (!reports.length) return;
  log.append(...reports.slice(-KEPT_REPORTS).map(entry));
  for (let extra = log.childElementCount - KEPT_REPORTS; extra > 0; extra--)
    log.firstChild?.remove();
  follow();
};

/** A new connection tells the game again from its deal, but not what was said. */
export const keepOnlyChat = () => log.replaceChildren(...log.querySelectorAll("[data-event=chat]"));

onSubmit(byId("chat"), () => {
  const text = box("message").value.trim();
  if (text && send(text.startsWith("/") ? text : `say ${text}`)) box("message").value = "";
  follows = true;
});

byId("unfold").addEventListener("click", () => {
  byId("unfold").setAttribute("aria-pressed", `${byId("app").classList.toggle("unfolded")}`);
});
