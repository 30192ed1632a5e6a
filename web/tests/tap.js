// Stands before the page's port with a key of its own, and so can read what its visitors say.

import { EventEmitter, once } from "node:events";
import { createServer, request } from "node:http";
import { WebSocketServer } from "ws";
import { Codec } from "../page/link/codec.js";
import * as crypto from "../page/link/crypto.js";
import { catalogueAt, dial, messageWith } from "./socket.js";

const { BASE_POINT, hmac, join, sha256, x25519 } = crypto;
const PATTERN = new TextEncoder().encode("Noise_NX_25519_ChaChaPoly_SHA256");
const GREETING_BYTES = 8;
const NOTHING = new Uint8Array();

const nonce = (count) => join([0, 0, 0, 0], crypto.toLittle(count, 8));
const record = (body) => join([body.length >> 8, body.length & 255], body);
const mix = (hash, more) => sha256(join(hash, more));

const hkdf = (chain, input) => {
  const key = hmac(chain, input);
  const first = hmac(key, join([1]));
  return [first, hmac(key, join(first, [2]))];
};

/** The server's half of the handshake: its answer to `call`, and the key of each direction. */
const answer = (call, secret) => {
  const greeting = call.subarray(0, GREETING_BYTES);
  const theirs = call.subarray(GREETING_BYTES + 2);
  const ephemeral = crypto.randomBytes(32);
  const ours = x25519(ephemeral, BASE_POINT);
  const hash = [greeting, theirs, NOTHING, ours].reduce(mix, PATTERN);
  const [firstChain, firstKey] = hkdf(PATTERN, x25519(ephemeral, theirs));
  const sealedKey = crypto.seal(firstKey, nonce(0), hash, x25519(secret, BASE_POINT));
  const [chain, key] = hkdf(firstChain, x25519(secret, theirs));
  const proof = crypto.seal(key, nonce(0), mix(hash, sealedKey), NOTHING);
  const [hearing, sending] = hkdf(chain, NOTHING);
  return { reply: join(greeting, record(join(ours, sealedKey, proof))), hearing, sending };
};

class Tap extends EventEmitter {
  /** The messages that each visitor has `sent` and `received`, in the order of their arrival. */
  visits = [];
  #secret = crypto.randomBytes(32);
  #arrivals = Promise.resolve();
  #listener = createServer((asked, response) => this.#fetch(asked, response));
  #sockets = new WebSocketServer({ server: this.#listener });

  async listen(url) {
    this.target = url;
    this.schema = (await catalogueAt(url)).schema;
    this.#sockets.on("connection", (near) => this.#carry(near));
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#listener.address().port}/`;
    return this;
  }

  /** Resolves once `holds` of the visits. */
  async until(holds) {
    const signal = AbortSignal.timeout(30000);
    while (!holds(this.visits)) await once(this, "message", { signal });
  }

  close() {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#listener.close().closeAllConnections();
  }

  #fetch(asked, response) {
    const pass = (got) => got.pipe(response.writeHead(got.statusCode, got.headers));
    request(new URL(asked.url, this.target), pass)
      .on("error", () => response.destroy())
      .end();
  }

  async #carry(near) {
    const [call] = await once(near, "message");
    const { reply, hearing, sending } = answer(new Uint8Array(call), this.#secret);
    // One visitor arrives at a time, so that each is told the same in every run.
    this.#arrivals = this.#arrivals.then(async () => {
      const far = await dial(this.target);
      this.#join(near, far, hearing, sending);
      near.send(reply);
      await messageWith(far, ({ is }) => is === "Ready");
    });
  }

  #join(near, far, hearing, sending) {
    const codec = new Codec(this.schema);
    const visit = { sent: [], received: far.messages };
    this.visits.push(visit);
    let records = 0;
    let passed = 0;
    near.on("close", () => far.terminate());
    near.on("message", (data) => {
      const sealed = new Uint8Array(data).subarray(2);
      const plain = crypto.unseal(hearing, nonce(records++), NOTHING, sealed);
      for (const message of codec.decode("ClientMessage", plain)) {
        visit.sent.push(message);
        far.say(message);
      }
    });
    far.on("message", () => {
      for (const message of far.messages.slice(passed)) {
        const plain = codec.encode("ServerMessage", message);
        near.send(record(crypto.seal(sending, nonce(passed++), NOTHING, plain)));
      }
      this.emit("message");
    });
  }
}

export const tap = ({ url }) => new Tap().listen(url);
