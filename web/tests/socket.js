// Talks to the page's WebSocket without a browser, through the page's own channel and codec.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { Channel } from "../page/link/channel.js";
import { Codec } from "../page/link/codec.js";

/** The protocol's version and the messages' shapes, as the server tells the page. */
export const catalogueAt = async (url) => {
  const script = await (await fetch(`${url}catalogue.js`)).text();
  const constant = (name) => JSON.parse(script.match(RegExp(`const ${name} = (.*);`))[1]);
  return { version: constant("version"), schema: constant("schema") };
};

/** Finishes the handshake. The socket's `messages` holds all that has come since; `say` sends. */
export const dial = async (url, options = {}) => {
  const { version, schema } = await catalogueAt(url);
  const channel = new Channel(version);
  const codec = new Codec(schema);
  const socket = new WebSocket(`${url}socket`, { origin: new URL(url).origin, ...options });
  await once(socket, "open");
  socket.send(channel.call());
  channel.finish(new Uint8Array((await once(socket, "message"))[0]));
  socket.messages = [];
  socket.on("message", (data) => {
    socket.messages.push(...codec.decode("ServerMessage", channel.unseal(new Uint8Array(data))));
  });
  socket.seal = (plain) => channel.seal(plain);
  socket.say = (message) => socket.send(channel.seal(codec.encode("ClientMessage", message)));
  let serial = 0;
  socket.request = (request) => socket.say({ is: "Request", value: [++serial, request] });
  return socket;
};

/** The first message, past or to come, that `isWanted`. */
export const messageWith = async (socket, isWanted) => {
  const signal = AbortSignal.timeout(60000);
  while (!socket.messages.some(isWanted)) await once(socket, "message", { signal });
  return socket.messages.find(isWanted);
};

/** Arrives as a new person on a new device, and pings until its `pinger` is cleared. */
export const greet = async (url, name, wish = { is: "AnySeat" }, token = randomBytes(32)) => {
  const socket = await dial(url);
  const dialled = { run: 1, attempt: 1, sent: 0 };
  socket.say({ is: "Hello", value: { name, token, device: randomBytes(32), dial: dialled, wish } });
  socket.pinger = setInterval(() => socket.say({ is: "Ping" }), 4000).unref();
  socket.on("error", () => {}).on("close", () => clearInterval(socket.pinger));
  await messageWith(socket, ({ is }) => is === "Ready");
  return socket;
};
