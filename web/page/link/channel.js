// The caller's end of the encrypted channel: a greeting, a Noise handshake, and then records.
// docs/protocol.md has the layout.

import * as primitives from "./crypto.js";

const { hmac, join, sha256, toHex, x25519 } = primitives;

/** @typedef {import("./crypto.js").Bytes} Bytes */

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
/** Exactly as long as a hash, so Noise takes it as it is. */
const PATTERN = utf8("Noise_NX_25519_ChaChaPoly_SHA256");
const NOTHING = new Uint8Array();
const MOST_PLAIN_BYTES = 4096;
const FINGERPRINT_DIGITS = 20;

/** @type {(count: number) => Bytes} */
const nonce = (count) => join([0, 0, 0, 0], primitives.toLittle(count, 8));

/** @type {(body: Bytes) => Bytes} */
const record = (body) => join([body.length >> 8, body.length & 255], body);

/** @type {(chain: Bytes, input: Bytes) => [Bytes, Bytes]} */
const hkdf = (chain, input) => {
  const key = hmac(chain, input);
  const first = hmac(key, join([1]));
  return [first, hmac(key, join(first, [2]))];
};

/** The server speaks another version of the protocol. */
export class OtherVersion extends Error {}

export class Channel {
  /** Known once the server has proved that it holds the key. */
  fingerprint = "";
  #secret = primitives.randomBytes(32);
  #public = x25519(this.#secret, primitives.BASE_POINT);
  #greeting;
  #sending = { key: NOTHING, count: 0 };
  #hearing = { key: NOTHING, count: 0 };

  /** @param {number} version */
  constructor(version) {
    this.#greeting = join(utf8("SWITCH"), [version >> 8, version & 255]);
  }

  /** What to send first. */
  call() {
    return join(this.#greeting, record(this.#public));
  }

  /**
   * Takes the server's first message. Throws if it proves no key.
   * @param {Bytes} answer
   */
  finish(answer) {
    if (!toHex(answer).startsWith(toHex(this.#greeting))) throw new OtherVersion();
    const body = answer.subarray(this.#greeting.length + 2);
    const theirs = body.subarray(0, 32);
    const sealedKey = body.subarray(32, 80);
    const mix = (/** @type {Bytes} */ hash, /** @type {Bytes} */ more) => sha256(join(hash, more));
    const hash = [this.#greeting, this.#public, NOTHING, theirs].reduce(mix, PATTERN);
    const [firstChain, firstKey] = hkdf(PATTERN, x25519(this.#secret, theirs));
    const serverKey = primitives.unseal(firstKey, nonce(0), hash, sealedKey);
    const [chain, key] = hkdf(firstChain, x25519(this.#secret, serverKey));
    primitives.unseal(key, nonce(0), mix(hash, sealedKey), body.subarray(80));
    [this.#sending.key, this.#hearing.key] = hkdf(chain, NOTHING);
    this.fingerprint = toHex(sha256(serverKey)).slice(0, FINGERPRINT_DIGITS);
  }

  /** @param {Bytes} plain */
  seal(plain) {
    const records = [];
    for (let at = 0; at < plain.length; at += MOST_PLAIN_BYTES) {
      const part = plain.subarray(at, at + MOST_PLAIN_BYTES);
      const next = nonce(this.#sending.count++);
      records.push(record(primitives.seal(this.#sending.key, next, NOTHING, part)));
    }
    return join(...records);
  }

  /**
   * Opens whole records. Throws if one was altered, dropped or repeated.
   * @param {Bytes} records
   */
  unseal(records) {
    const parts = [];
    for (let at = 0; at < records.length; ) {
      const end = at + 2 + primitives.view(records).getUint16(at);
      const next = nonce(this.#hearing.count++);
      parts.push(
        primitives.unseal(this.#hearing.key, next, NOTHING, records.subarray(at + 2, end)),
      );
      at = end;
    }
    return join(...parts);
  }
}
