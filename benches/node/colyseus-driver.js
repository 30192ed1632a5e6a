// Load driver on the Colyseus client SDK. With SCHEME=wss it speaks TLS.
import { Client } from "@colyseus/sdk";
import { DEALT, PASS, SWITCHED } from "./colyseus-messages.js";
import { drive } from "./drive.js";

await drive(async (address, seats, onTurn) => {
  const client = new Client(`${process.env.SCHEME ?? "ws"}://${address}`);
  /** @type {import("@colyseus/sdk").Room[]} */
  const rooms = [];
  const dealt = [];
  for (let seat = 0; seat < seats; seat++) {
    const room = await (seat === 0 ? client.create("switch") : client.joinById(rooms[0].roomId));
    dealt.push(new Promise((resolve) => room.onMessage(DEALT, resolve)));
    room.onMessage(SWITCHED, (/** @type {Uint8Array} */ [, to]) => to === seat && onTurn(seat));
    rooms.push(room);
  }
  await Promise.all(dealt);
  return rooms.map((room) => (index) => room.sendBytes(PASS, Uint8Array.of(index)));
});
