// QR codes (ISO/IEC 18004): bytes, low correction, versions 1 to 6. They are made here because a
// request for one would show a private table's code to the network.

import { svg } from "./dom.js";

/** By version: the blocks, and each block's bytes of data and of correction. */
// biome-ignore format: a table
const VERSIONS = [[1, 19, 7], [1, 34, 10], [1, 55, 15], [1, 80, 20], [1, 108, 26], [2, 68, 18]];
/** Low correction and the chequered mask, with their check bits. */
const FORMAT = 0x77c4;
const MARGIN = 4;

/** In the field of 256 elements. @type {(a: number, b: number) => number} */
const times = (a, b) => {
  let product = 0;
  for (let bit = 7; bit >= 0; bit--) {
    product = (product << 1) ^ ((product >> 7) * 0x11d) ^ (((b >> bit) & 1) * a);
  }
  return product;
};

/** Reed-Solomon. @type {(data: number[], length: number) => number[]} */
const correction = (data, length) => {
  let divisor = [1];
  for (let root = 1; divisor.length <= length; root = times(root, 2)) {
    divisor = [...divisor, 0].map((term, at, all) => term ^ times(all[at - 1] ?? 0, root));
  }
  let rest = Array(length).fill(0);
  for (const byte of data) {
    const factor = byte ^ rest[0];
    rest = [...rest.slice(1), 0].map((term, at) => term ^ times(divisor[at + 1], factor));
  }
  return rest;
};

/** @type {(bytes: Uint8Array, version: number[]) => number[]} */
const codewords = (bytes, [count, length, extra]) => {
  // The mode and the end mark are half a byte each, so every byte between them straddles two.
  const fields = [0b0100, bytes.length, ...bytes, 0];
  const data = fields.slice(1).map((byte, at) => ((fields[at] << 4) | (byte >> 4)) & 255);
  for (let pad = 0; data.length < count * length; pad++) data.push(pad % 2 ? 0x11 : 0xec);
  const blocks = Array.from({ length: count }, () => data.splice(0, length));
  const woven = (/** @type {number[][]} */ rows) =>
    rows[0].flatMap((_, at) => rows.map((row) => row[at]));
  return [...woven(blocks), ...woven(blocks.map((block) => correction(block, extra)))];
};

/** Rows of dark and light; or null if `text` is too long. @type {(text: string) => boolean[][] | null} */
export const modules = (text) => {
  const bytes = new TextEncoder().encode(text);
  const index = VERSIONS.findIndex(([count, length]) => count * length >= bytes.length + 2);
  if (index < 0) return null;
  const size = 21 + 4 * index;
  /** @type {boolean[][]} */
  const rows = Array.from({ length: size }, () => []);
  /** @type {(x: number, y: number, rings: string) => void} */
  const target = (x, y, rings) => {
    for (const [row, cells] of rows.entries()) {
      for (let col = 0; col < size; col++) {
        const ring = rings[Math.max(Math.abs(col - x), Math.abs(row - y))];
        if (ring) cells[col] = ring === "#";
      }
    }
  };
  for (let at = 0; at < size; at++) rows[6][at] = rows[at][6] = at % 2 === 0;
  target(3, 3, "##.#.");
  target(size - 4, 3, "##.#.");
  target(3, size - 4, "##.#.");
  if (index) target(size - 7, size - 7, "#.#");
  rows[size - 8][8] = true;
  for (let bit = 0; bit < 15; bit++) {
    const isDark = !!((FORMAT >> bit) & 1);
    if (bit < 8) rows[bit + Number(bit > 5)][8] = rows[8][size - 1 - bit] = isDark;
    else rows[8][14 - bit + Number(bit === 8)] = rows[size - 15 + bit][8] = isDark;
  }

  // The data runs up and down in pairs of columns, from the right.
  const words = codewords(bytes, VERSIONS[index]);
  let bit = 0;
  for (let right = size - 1; right > 0; right -= right === 8 ? 3 : 2) {
    for (let step = 0; step < 2 * size; step++) {
      const col = right - (step & 1);
      const row = (right + 1) & 2 ? step >> 1 : size - 1 - (step >> 1);
      if (rows[row][col] !== undefined) continue;
      const value = (words[bit >> 3] >> (7 - (bit & 7))) & 1;
      rows[row][col] = value === (row + col) % 2;
      bit++;
    }
  }
  return rows;
};

/** @type {(text: string) => SVGElement | null} */
export const qrCode = (text) => {
  const rows = modules(text);
  if (!rows) return null;
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((cells, y) =>
    cells.map((isDark, x) => (isDark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const attributes = { class: "qr", role: "img", "aria-label": "QR code for this table" };
  const path = svg("path", { d: squares.join("") });
  return svg("svg", { ...attributes, viewBox: `0 0 ${side} ${side}` }, path);
};
