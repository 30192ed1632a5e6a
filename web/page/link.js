// The WebSocket. It comes back by itself until the server says that the visit is over.

import { button, byId } from "./dom.js";
import { recall, remember, tokenFor } from "./memory.js";
import { toast } from "./sheet.js";

/** The server sends something every five seconds. */
const SILENCE_MS = 12000;
const DOUBT_MS = 6000;
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {((frame: Frame) => void) | null} */
let listener = null;
let isWelcome = false;
let heardAt = 0;
let retryMs = FIRST_RETRY_MS;
let timer = 0;

/** @type {(ms: number, act: () => void) => void} */
const after = (ms, act) => {
  clearTimeout(timer);
  timer = window.setTimeout(act, ms);
};

const hangUp = () => {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  isWelcome = false;
};

const retry = (cause = "") => {
  hangUp();
  const text = cause ? `Reconnecting… (${cause})` : "Reconnecting…";
  // A failed try has no cause of its own, and must not wipe the first one.
  const shown = byId("offline").textContent;
  if (shown !== text && (cause || !shown)) byId("offline").textContent = text;
  after(retryMs, dial);
  retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
};

/** @type {(frame: Frame) => void} */
const hear = (frame) => {
  if (frame.bye === "lost") return retry(frame.text);
  heardAt = Date.now();
  after(SILENCE_MS, retry);
  if (frame.welcome || frame.bye) byId("offline").textContent = "";
  if (frame.welcome) [isWelcome, retryMs] = [true, FIRST_RETRY_MS];
  const tell = listener;
  if (frame.bye) {
    hangUp();
    remember(null);
    listener = null;
  }
  tell?.(frame);
};

const dial = () => {
  hangUp();
  const visit = recall();
  if (!visit) return;
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  opened.onopen = () => opened.send(JSON.stringify({ ...visit, token: tokenFor(visit.name) }));
  opened.onmessage = (event) => hear(JSON.parse(event.data));
  opened.onclose = () => retry();
  socket = opened;
  after(DOUBT_MS, retry);
};

/** A phone that has slept may hold a socket which looks open and is dead. */
const wake = () => {
  if (listener && !document.hidden && (!socket || Date.now() - heardAt > DOUBT_MS)) dial();
};
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);

/** @type {(visit: Visit, onFrame: (frame: Frame) => void) => void} */
export const connect = (visit, onFrame) => {
  remember(visit);
  listener = onFrame;
  dial();
};

export const isConnected = () => isWelcome;

/**
 * Sends a command, as it would be typed in a terminal. Returns whether it went.
 * @type {(line: string) => boolean}
 */
export const send = (line) => {
  if (isWelcome) socket?.send(line);
  else toast("The connection is down. Try that again when it is back.");
  return isWelcome;
};

/** @type {(label: string, line: string, attributes?: import("./dom.js").Attributes) => HTMLElement} */
export const command = (label, line, attributes) => button(label, () => send(line), attributes);
