// SWITCH on Colyseus. Usage: node colyseus-server.js PORT SEATS [KEY CERTIFICATE]
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { deal, passCard } from "./cards.js";
import { DEALT, PASS, SWITCHED } from "./colyseus-messages.js";

/** @import { Client } from "@colyseus/core" */

const [port, seats] = process.argv.slice(2, 4).map(Number);
const [key, cert] = process.argv.slice(4).map((path) => readFileSync(path));

class SwitchRoom extends Room {
  maxClients = seats;
  patchRate = 1000; // there is no synchronised state, so make the per-room timer rare
  /** @type {Client[]} */
  players = [];
  /** @type {number[][] | undefined} */
  hands;
  turn = 0;

  onCreate() {
    this.onMessageBytes(PASS, (client, /** @type {Uint8Array} */ [index]) => {
      if (!this.hands || client !== this.players[this.turn]) return;
      const passed = passCard(this.hands, this.turn, index);
      if (!passed) return;
      this.turn = passed.to;
      this.broadcastBytes(SWITCHED, Uint8Array.of(passed.from, passed.to, passed.card), {});
    });
  }

  /** @param {Client} client */
  onJoin(client) {
    if (this.players.push(client) !== seats) return;
    this.lock();
    this.hands = deal(seats);
    this.hands.forEach((hand, seat) => {
      this.players[seat].sendBytes(DEALT, Uint8Array.of(seat, ...hand));
    });
  }
}

const transport = new WebSocketTransport(cert ? { server: createServer({ key, cert }) } : {});
const server = new Server({ transport, greet: false });
server.define("switch", SwitchRoom);
await server.listen(port, "127.0.0.1");
