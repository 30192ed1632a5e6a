// The log: chat, notices and the game's moves. The latest message stays in view while moves go by.

import { byId, h, present } from "./dom.js";
import { fill } from "./fill.js";
import { redraw } from "./frame.js";
import { keep, recall } from "./memory.js";
import { who } from "./phrases.js";
import { toast } from "./toast.js";
import { wordNotice } from "./words.js";

/** Moves and messages are counted apart, so that a long game pushes out no chat. */
const KEPT_MOVES = 300;
const KEPT_MESSAGES = 200;
const PINNED_MS = 30000;
/** These must be seen even by somebody who does not read the log. */
const URGENT = ["CannotReturn", "Fault", "NoGame"];

/** @typedef {Extract<Wire.ServerMessage, {is: "Chat" | "Notice"}>} Message */

const log = byId("log");
const lines = byId("lines");
const unfold = byId("unfold");
/** With the reader's name, for a reload. @type {[Message, string][]} */
let messages = recall("log") ?? [];
let isSaved = true;
/** Lines that wait for the next drawing. @type {HTMLElement[]} */
let fresh = [];
let follows = true;
let scrolledTo = 0;
let unread = 0;
/** @type {HTMLElement | null} */
let pinned = null;
let pinTimer = 0;

/** @type {(line: HTMLElement | null) => void} */
const pin = (line) => {
  pinned?.classList.remove("pinned");
  line?.classList.add("pinned");
  pinned = line;
  clearTimeout(pinTimer);
  if (line) pinTimer = window.setTimeout(() => pin(null), PINNED_MS);
};

/** @type {(from: string, text: string, classes: string) => HTMLElement} */
const bubble = (from, text, classes) =>
  h(`p.said${classes}`, {}, h("b", {}, who(from)), " ", h("bdi", {}, text));

/** @type {(message: Message, me: string) => HTMLElement | null} */
const lineFor = (message, me) => {
  if (message.is === "Chat") {
    return bubble(message.from, message.text, message.from === me ? ".mine" : "");
  }
  const words = present(wordNotice(message.value, me));
  const kind = message.value.is === "Announcement" ? "said.announced" : "notice";
  return words.length ? h(`p.${kind}`, {}, ...words) : null;
};

/** @type {(message: Message, me: string) => void} */
export const logMessage = (message, me) => {
  const line = lineFor(message, me);
  if (!line) return;
  fresh.push(line);
  messages = [...messages.slice(1 - KEPT_MESSAGES), [message, me]];
  isSaved = false;
  if (message.is === "Notice" && URGENT.includes(message.value.is)) {
    toast(wordNotice(message.value, me));
  }
  if (!line.matches(".said")) return;
  pin(line);
  unread = line.matches(".mine") ? 0 : unread + 1;
};

/** How many of the kept messages are `text` from `name`. @type {(name: string, text: string) => number} */
export const timesSaid = (name, text) =>
  messages.filter(([said]) => said.is === "Chat" && said.from === name && said.text === text)
    .length;

/** @type {(words: Words | undefined, kind?: "plain" | "strong" | "typed") => void} */
export const logGame = (words, kind = "plain") => {
  // The words may be shown elsewhere too, and a node has only one place.
  const copies = words?.map((part) => (part instanceof Node ? part.cloneNode(true) : part));
  if (copies) fresh.push(h(`p.move.${kind}`, {}, ...copies));
};

export const clearLog = () => {
  messages = [];
  fresh = [];
  unread = 0;
  keep("log", null);
  lines.replaceChildren();
};

const isLarge = () => log.clientHeight > 150;

const follow = () => {
  if (!follows) return;
  log.scrollTop = log.scrollHeight;
  scrolledTo = log.scrollTop;
};

/** Shows the end of the log again, and all of it if `isUnfolded`. @param {boolean} [isUnfolded] */
export const revealLog = (isUnfolded) => {
  follows = true;
  if (isUnfolded !== undefined) {
    byId("app").classList.toggle("unfolded", isUnfolded);
    unfold.setAttribute("aria-pressed", `${isUnfolded}`);
    keep("unfolded", isUnfolded);
  }
  redraw();
};

/** @type {(selector: string, most: number) => void} */
const trim = (selector, most) => {
  for (const line of [...lines.querySelectorAll(selector)].slice(0, -most)) line.remove();
};

/** `sending` are the messages from `me` that are on their way. @type {(me: string, sending: string[]) => void} */
export const drawLog = (me, sending) => {
  const hasGrown = fresh.length > 0 || sending.length > 0;
  const firstKept = fresh.length - KEPT_MOVES;
  lines.append(...fresh.filter((line, at) => at >= firstKept || !line.matches(".move")));
  fresh = [];
  fill(byId("sending"), sending, () => sending.map((text) => bubble(me, text, ".mine.unsent")));
  if (!isSaved) keep("log", messages);
  isSaved = true;
  if (hasGrown) {
    trim(".move", KEPT_MOVES);
    trim(".said, .notice", KEPT_MESSAGES);
    follow();
  }
  if (unread && isLarge()) unread = 0;
  unfold.dataset.unread = unread ? `${unread}` : "";
};

fresh = messages.flatMap(([message, me]) => lineFor(message, me) ?? []);
revealLog(!!recall("unfolded"));
log.addEventListener("scroll", () => {
  // Only the reader scrolls up. A line that has just come must not pass for that.
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
  follows = isAtEnd || (follows && log.scrollTop >= scrolledTo);
  scrolledTo = log.scrollTop;
});
new ResizeObserver(follow).observe(log);
unfold.addEventListener("click", () => revealLog(unfold.getAttribute("aria-pressed") !== "true"));
