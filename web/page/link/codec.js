// Messages to and from length-prefixed bincode frames, by the schema that the server traces from
// its own types. wire.d.ts says what the values look like.

import { join, toLittle, view } from "./crypto.js";

/** @typedef {import("./crypto.js").Bytes} Bytes */
/** @typedef {{is: string, of?: any}} Shape */
/** @typedef {[string, Shape][]} Parts */

/** A smaller number is its own byte. This one and the next two announce 2, 4 and 8 bytes. */
const FIRST_MARK = 251;
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {(mark: number) => number} */
const widthAfter = (mark) => (mark < FIRST_MARK ? 0 : 2 << (mark - FIRST_MARK));

/** @type {(number: number | bigint) => number[]} */
const varint = (number) => {
  if (number < FIRST_MARK) return [Number(number)];
  const mark = FIRST_MARK + Number(number >= 2 ** 16) + Number(number >= 2 ** 32);
  return [mark, ...toLittle(number, widthAfter(mark))];
};

/** An enum whose variants hold nothing is given as a bare name. */
const isBare = (/** @type {Parts} */ variants) => variants.every(([, { is }]) => is === "unit");

export class Codec {
  #schema;
  /** The bytes from `#at` on have not been read. @type {Bytes} */
  #bytes = new Uint8Array();
  #at = 0;

  /** @param {Record<string, Shape>} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  /**
   * One frame. A missing field is taken for an option that is not given.
   * @param {string} type
   * @param {unknown} message
   */
  encode(type, message) {
    const body = this.#write(this.#schema[type], message);
    return join(varint(body.length), body);
  }

  /**
   * The messages that `more` completes. Throws if a frame is malformed.
   * @param {string} type
   * @param {Bytes} more
   * @returns {any[]}
   */
  decode(type, more) {
    const bytes = join(this.#bytes.subarray(this.#at), more);
    const messages = [];
    this.#bytes = bytes;
    this.#at = 0;
    while (this.#at + widthAfter(bytes[this.#at]) < bytes.length) {
      const start = this.#at;
      const end = Number(this.#varint()) + this.#at;
      if (end > bytes.length) {
        this.#at = start;
        break;
      }
      messages.push(this.#read(this.#schema[type]));
      if (this.#at !== end) throw new Error("a frame is malformed");
    }
    return messages;
  }

  #byte() {
    if (this.#at >= this.#bytes.length) throw new Error("a frame is cut short");
    return this.#bytes[this.#at++];
  }

  #varint() {
    const mark = this.#byte();
    if (mark < FIRST_MARK) return mark;
    const at = this.#at;
    const width = widthAfter(mark);
    this.#at += width;
    if (width === 2) return view(this.#bytes).getUint16(at, true);
    if (width === 4) return view(this.#bytes).getUint32(at, true);
    return view(this.#bytes).getBigUint64(at, true);
  }

  /** @type {(shape: Shape) => any} */
  #read = ({ is, of }) => {
    switch (is) {
      case "unit":
        return null;
      case "bool":
        return this.#byte() === 1;
      case "byte":
        return this.#byte();
      case "count":
        return this.#varint();
      case "wide":
        return `${this.#varint()}`;
      case "signed": {
        const zigzag = Number(this.#varint());
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case "float":
        this.#at += 8;
        return view(this.#bytes).getFloat64(this.#at - 8, true);
      case "string": {
        const length = Number(this.#varint());
        this.#at += length;
        return utf8.decode(this.#bytes.subarray(this.#at - length, this.#at));
      }
      case "option":
        return this.#byte() ? this.#read(of) : null;
      case "list":
        return Array.from({ length: Number(this.#varint()) }, () => this.#read(of));
      case "array":
        return Array.from({ length: of[1] }, () => this.#read(of[0]));
      case "tuple":
        return of.map(this.#read);
      case "struct":
        return Object.fromEntries(
          /** @type {Parts} */ (of).map(([name, shape]) => [name, this.#read(shape)]),
        );
      case "enum": {
        const [name, shape] = of[Number(this.#varint())];
        if (shape.is === "unit") return isBare(of) ? name : { is: name };
        const value = this.#read(shape);
        return shape.is === "struct" ? { is: name, ...value } : { is: name, value };
      }
      default:
        return this.#read(this.#schema[of]);
    }
  };

  /** @type {(shape: Shape, value: any) => number[]} */
  #write = ({ is, of }, value) => {
    /** @type {(shapeAt: (index: number) => Shape) => number[]} */
    const items = (shapeAt) => [...value].flatMap((item, at) => this.#write(shapeAt(at), item));
    switch (is) {
      case "unit":
        return [];
      case "bool":
      case "byte":
        return [Number(value)];
      case "count":
        return varint(value);
      case "wide":
        return varint(BigInt(value));
      case "signed":
        return varint(((value << 1) ^ (value >> 31)) >>> 0);
      case "float": {
        const bytes = new Uint8Array(8);
        view(bytes).setFloat64(0, value, true);
        return [...bytes];
      }
      case "string": {
        const bytes = new TextEncoder().encode(value);
        return [...varint(bytes.length), ...bytes];
      }
      case "option":
        return value === null || value === undefined ? [0] : [1, ...this.#write(of, value)];
      case "list":
        return [...varint(value.length), ...items(() => of)];
      case "array":
        return items(() => of[0]);
      case "tuple":
        return items((at) => of[at]);
      case "struct":
        return /** @type {Parts} */ (of).flatMap(([name, shape]) =>
          this.#write(shape, value[name]),
        );
      case "enum": {
        const index = /** @type {Parts} */ (of).findIndex(([name]) => name === (value.is ?? value));
        const shape = of[index][1];
        return [
          ...varint(index),
          ...this.#write(shape, shape.is === "struct" ? value : value.value),
        ];
      }
      default:
        return this.#write(this.#schema[of], value);
    }
  };
}
