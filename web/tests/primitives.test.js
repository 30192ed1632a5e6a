// The page's own cryptography, codec and QR codes, against published vectors and other people's code.

import assert from "node:assert/strict";
import * as node from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import jsQR from "jsqr";
import { Codec } from "../page/link/codec.js";
import * as own from "../page/link/crypto.js";
import { modules } from "../page/qr.js";
import { startServer, stopPrograms } from "./programs.js";
import { catalogueAt } from "./socket.js";

after(stopPrograms);

const { fromHex, toHex } = own;
const utf8 = (text) => new TextEncoder().encode(text);
const seeded = (seed, outputLength) =>
  new Uint8Array(node.createHash("shake256", { outputLength }).update(seed).digest());

test("SHA-256 and HMAC give the vectors of FIPS 180 and RFC 4231", () => {
  assert.equal(
    toHex(own.sha256(utf8("abc"))),
    "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
  );
  assert.equal(
    toHex(own.hmac(utf8("Jefe"), utf8("what do ya want for nothing?"))),
    "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
  );
});

test("ChaCha20-Poly1305 gives the vector of RFC 8439, section 2.8.2", () => {
  const key = Uint8Array.from({ length: 32 }, (_, at) => 0x80 + at);
  const plain = utf8(
    "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be it.",
  );
  const nonce = fromHex("070000004041424344454647");
  const sealed = toHex(own.seal(key, nonce, fromHex("50515253c0c1c2c3c4c5c6c7"), plain));
  assert.equal(sealed.slice(0, 32), "d31a8d34648e60db7b86afbc53ef7ec2");
  assert.equal(sealed.slice(-32), "1ae10b594f09e26a7e902ecbd0600691");
});

test("X25519 gives the vectors of RFC 7748, section 5.2", () => {
  const scalar = fromHex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4");
  const point = fromHex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c");
  assert.equal(
    toHex(own.x25519(scalar, point)),
    "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
  );
  let [k, u] = [own.BASE_POINT, own.BASE_POINT];
  for (let round = 0; round < 1000; round++) [k, u] = [own.x25519(k, u), k];
  assert.equal(toHex(k), "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51");
});

test("hashes and seals are Node's own, at every length round a block", () => {
  for (const length of [...Array(200).keys(), 4096, 65519]) {
    const plain = seeded(`plain ${length}`, 1 + length).subarray(1);
    const [key, nonce] = [seeded(`key ${length}`, 32), seeded(`nonce ${length}`, 12)];
    const associated = seeded(`associated ${length}`, 40).subarray(length % 41);
    assert.equal(toHex(own.sha256(plain)), node.createHash("sha256").update(plain).digest("hex"));
    const mac = node.createHmac("sha256", key).update(plain).digest("hex");
    assert.equal(toHex(own.hmac(key, plain)), mac);

    const cipher = node.createCipheriv("chacha20-poly1305", key, nonce, { authTagLength: 16 });
    cipher.setAAD(associated, { plaintextLength: length });
    const sealed = own.join(cipher.update(plain), cipher.final(), cipher.getAuthTag());
    assert.deepEqual(own.seal(key, nonce, associated, plain), sealed);
    assert.deepEqual(own.unseal(key, nonce, associated, sealed), plain);
  }
});

test("a seal with any bit changed, or cut short anywhere, does not open", () => {
  const [key, nonce, associated] = [seeded("key", 32), seeded("nonce", 12), seeded("more", 5)];
  const sealed = own.seal(key, nonce, associated, utf8("King of spades"));
  for (let bit = 0; bit < 8 * sealed.length; bit++) {
    const changed = sealed.with(bit >> 3, sealed[bit >> 3] ^ (1 << (bit & 7)));
    assert.throws(() => own.unseal(key, nonce, associated, changed));
    assert.throws(() => own.unseal(key, nonce, associated, sealed.subarray(0, bit >> 3)));
  }
});

test("X25519 is Node's own, also for points that are not reduced", () => {
  const der = (prefix, bytes, type) => ({
    key: Buffer.from(prefix + toHex(bytes), "hex"),
    format: "der",
    type,
  });
  for (let round = 0; round < 100; round++) {
    const scalar = seeded(`scalar ${round}`, 32);
    const point = round ? seeded(`point ${round}`, 32) : new Uint8Array(32).fill(255);
    const expected = node.diffieHellman({
      privateKey: node.createPrivateKey(der("302e020100300506032b656e04220420", scalar, "pkcs8")),
      publicKey: node.createPublicKey(der("302a300506032b656e032100", point, "spki")),
    });
    assert.equal(toHex(own.x25519(scalar, point)), expected.toString("hex"));
  }
});

test("the codec reads and writes the protocol's golden frames, however they are cut", async () => {
  const { schema } = await catalogueAt((await startServer()).url);
  for (const side of ["Client", "Server"]) {
    const path = `../../protocol/tests/vectors/${side.toLowerCase()}-messages.txt`;
    const lines = readFileSync(new URL(path, import.meta.url), "utf8")
      .trim()
      .split("\n");
    const frames = lines.map((line) => line.split(" ")[0]);
    const codec = new Codec(schema);
    const type = `${side}Message`;
    const messages = [...fromHex(frames.join(""))].flatMap((byte) => codec.decode(type, [byte]));
    assert.deepEqual(
      messages.map((message) => toHex(codec.encode(type, message))),
      frames,
    );
  }
  for (const malformed of ["0163", "020200", "0100"]) {
    assert.throws(() => new Codec(schema).decode("ServerMessage", fromHex(malformed)), malformed);
  }
});

test("a QR code of any length that fits is read back by another reader", () => {
  const SCALE = 3;
  for (const length of [1, 17, 18, 32, 33, 53, 54, 78, 79, 106, 107, 134]) {
    const text = `http://192.168.1.20:5253/#table=${"ABCDEFGH".repeat(13)}`.slice(0, length);
    const rows = modules(text);
    const side = (rows.length + 8) * SCALE;
    const pixels = Uint8ClampedArray.from({ length: 4 * side * side }, (_, at) => {
      const [x, y] = [(at >> 2) % side, (at >> 2) / side].map((to) => Math.floor(to / SCALE) - 4);
      return at % 4 < 3 && rows[y]?.[x] ? 0 : 255;
    });
    assert.equal(jsQR(pixels, side, side)?.data, text);
  }
  assert.equal(modules("x".repeat(135)), null);
});
