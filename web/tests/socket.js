// Talks to the page's WebSocket without a browser.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

/** Greets the server. The socket's `frames` holds all that has come since. */
export const greet = async (url, visit, options = {}) => {
  const socket = new WebSocket(`${url}socket`, { origin: new URL(url).origin, ...options });
  socket.frames = [];
  socket.on("message", (data) => socket.frames.push(JSON.parse(data)));
  await once(socket, "open");
  const token = randomBytes(32).toString("hex");
  socket.send(JSON.stringify({ token, table: null, watch: false, back: false, ...visit }));
  return socket;
};

/** The first frame, past or to come, that `isWanted`. */
export const frameWith = async (socket, isWanted) => {
  const signal = AbortSignal.timeout(60000);
  while (!socket.frames.some(isWanted)) await once(socket, "message", { signal });
  return socket.frames.find(isWanted);
};
