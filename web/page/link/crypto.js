// The channel's primitives. A page on plain HTTP has no `crypto.subtle`, so they are written here.
// BigInt does not run in constant time; the only X25519 secret is drawn afresh for each connection.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @type {(...parts: ArrayLike<number>[]) => Bytes} */
export const join = (...parts) => {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
};

/** @type {(bytes: Bytes) => DataView} */
export const view = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @type {(length: number) => Bytes} */
export const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length));

/** @type {(bytes: Bytes) => string} */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(hex: string) => Bytes} */
export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @type {(bytes: Bytes) => bigint} */
const fromLittle = (bytes) => BigInt(`0x${toHex(bytes.slice().reverse())}`);

/** @type {(value: bigint | number, length: number) => Bytes} */
export const toLittle = (value, length) =>
  fromHex(value.toString(16).padStart(2 * length, "0")).reverse();

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word << by) | (word >>> (32 - by));

// SHA-256 (FIPS 180-4), whose constants are the fractions of the roots of the first primes.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const FIRST_STATE = PRIMES.slice(0, 8).map(Math.sqrt).map(fraction);
const ROUND_WORDS = PRIMES.map(Math.cbrt).map(fraction);

/** @type {(message: Bytes) => Bytes} */
export const sha256 = (message) => {
  const padded = join(message, [0x80], new Uint8Array(((55 - message.length) & 63) + 8));
  const words = view(padded);
  words.setBigUint64(padded.length - 8, BigInt(message.length * 8));
  const state = Int32Array.from(FIRST_STATE);
  const w = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) w[i] = words.getInt32(block + 4 * i);
      else {
        const s0 = rotate(w[i - 15], 25) ^ rotate(w[i - 15], 14) ^ (w[i - 15] >>> 3);
        const s1 = rotate(w[i - 2], 15) ^ rotate(w[i - 2], 13) ^ (w[i - 2] >>> 10);
        w[i] = w[i - 16] + s0 + w[i - 7] + s1;
      }
      const choice = (e & f) ^ (~e & g);
      const t1 =
        h + (rotate(e, 26) ^ rotate(e, 21) ^ rotate(e, 7)) + choice + ROUND_WORDS[i] + w[i];
      const t2 = (rotate(a, 30) ^ rotate(a, 19) ^ rotate(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + t1) | 0, c, b, a, (t1 + t2) | 0];
    }
    for (const [i, word] of [a, b, c, d, e, f, g, h].entries()) state[i] += word;
  }
  const digest = new Uint8Array(32);
  for (const [i, word] of state.entries()) view(digest).setInt32(4 * i, word);
  return digest;
};

/**
 * HMAC-SHA-256 (RFC 2104), for a key of at most 64 bytes.
 * @type {(key: Bytes, message: Bytes) => Bytes}
 */
export const hmac = (key, message) => {
  const pad = (/** @type {number} */ mask) =>
    join(key, new Uint8Array(64 - key.length)).map((byte) => byte ^ mask);
  return sha256(join(pad(0x5c), sha256(join(pad(0x36), message))));
};

// ChaCha20-Poly1305 (RFC 8439).

const EXPAND = new TextEncoder().encode("expand 32-byte k");

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
const quarterRound = (x, a, b, c, d) => {
  x[a] += x[b];
  x[d] = rotate(x[d] ^ x[a], 16);
  x[c] += x[d];
  x[b] = rotate(x[b] ^ x[c], 12);
  x[a] += x[b];
  x[d] = rotate(x[d] ^ x[a], 8);
  x[c] += x[d];
  x[b] = rotate(x[b] ^ x[c], 7);
};

/** @type {(key: Bytes, nonce: Bytes, counter: number, input: Bytes) => Bytes} */
const chacha20 = (key, nonce, counter, input) => {
  const start = view(join(EXPAND, key, [counter, 0, 0, 0], nonce));
  const state = Int32Array.from({ length: 16 }, (_, i) => start.getInt32(4 * i, true));
  const x = new Int32Array(16);
  const output = input.slice();
  for (let at = 0; at < output.length; at += 64) {
    x.set(state);
    for (let round = 0; round < 20; round++) {
      // Even rounds mix the columns, and odd ones the diagonals.
      const s = round & 1;
      for (let i = 0; i < 4; i++) {
        quarterRound(x, i, 4 + ((i + s) & 3), 8 + ((i + 2 * s) & 3), 12 + ((i + 3 * s) & 3));
      }
    }
    for (let i = 0; i < 64 && at + i < output.length; i++) {
      output[at + i] ^= (x[i >> 2] + state[i >> 2]) >>> (8 * (i & 3));
    }
    state[12]++;
  }
  return output;
};

const P1305 = (1n << 130n) - 5n;
const TAG_BYTES = 16;

/** @type {(key: Bytes, nonce: Bytes, associated: Bytes, secret: Bytes) => Bytes} */
const poly1305 = (key, nonce, associated, secret) => {
  const once = chacha20(key, nonce, 0, new Uint8Array(32));
  const r = fromLittle(once.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const padded = [associated, secret].flatMap((part) => [part, new Uint8Array(-part.length & 15)]);
  const blocks = view(join(...padded, toLittle(associated.length, 8), toLittle(secret.length, 8)));
  let sum = 0n;
  for (let at = 0; at < blocks.byteLength; at += 16) {
    const block = blocks.getBigUint64(at, true) | (blocks.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + (1n << 128n)) * r) % P1305;
  }
  return toLittle(BigInt.asUintN(128, sum + fromLittle(once.subarray(16))), TAG_BYTES);
};

/** @type {(key: Bytes, nonce: Bytes, associated: Bytes, plain: Bytes) => Bytes} */
export const seal = (key, nonce, associated, plain) => {
  const secret = chacha20(key, nonce, 1, plain);
  return join(secret, poly1305(key, nonce, associated, secret));
};

/**
 * Throws unless `sealed` is what `seal` made of the same key, nonce and associated bytes.
 * @type {(key: Bytes, nonce: Bytes, associated: Bytes, sealed: Bytes) => Bytes}
 */
export const unseal = (key, nonce, associated, sealed) => {
  const secret = sealed.subarray(0, -TAG_BYTES);
  const tag = poly1305(key, nonce, associated, secret);
  const difference = tag.reduce((bits, byte, i) => bits | (byte ^ sealed[secret.length + i]), 0);
  if (sealed.length < TAG_BYTES || difference) throw new Error("a record has been altered");
  return chacha20(key, nonce, 1, secret);
};

// X25519 (RFC 7748).

const P25519 = (1n << 255n) - 19n;
export const BASE_POINT = toLittle(9, 32);

/** @type {(scalar: Bytes, point: Bytes) => Bytes} */
export const x25519 = (scalar, point) => {
  const k = (BigInt.asUintN(254, fromLittle(scalar)) & ~7n) | (1n << 254n);
  const x1 = BigInt.asUintN(255, fromLittle(point));
  const ladder = [
    { x: 1n, z: 0n },
    { x: x1, z: 1n },
  ];
  for (const digit of k.toString(2)) {
    const doubled = ladder[Number(digit)];
    const summed = ladder[1 - Number(digit)];
    const a = doubled.x + doubled.z;
    const b = doubled.x - doubled.z;
    const aa = (a * a) % P25519;
    const bb = (b * b) % P25519;
    const da = ((summed.x - summed.z) * a) % P25519;
    const cb = ((summed.x + summed.z) * b) % P25519;
    summed.x = ((da + cb) * (da + cb)) % P25519;
    summed.z = (x1 * (da - cb) * (da - cb)) % P25519;
    doubled.x = (aa * bb) % P25519;
    doubled.z = ((aa - bb) * (aa + 121665n * (aa - bb))) % P25519;
  }
  const { x, z } = ladder[0];
  let inverse = 1n;
  for (const digit of (P25519 - 2n).toString(2)) {
    inverse = (inverse * inverse * (digit === "1" ? z : 1n)) % P25519;
  }
  return toLittle((((x * inverse) % P25519) + P25519) % P25519, 32);
};
