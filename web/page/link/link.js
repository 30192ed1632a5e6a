// The WebSocket and its channel. It comes back by itself, at the page's own address or under the
// server's `.local` name, until it is closed.

import { announced, schema, version } from "/catalogue.js";
import { Channel, OtherVersion } from "./channel.js";
import { Codec } from "./codec.js";

const PING_MS = 5000;
/** Once something has been sent, silence is worth a mention after this long, and then fatal. */
const DOUBT_MS = 1500;
const SILENCE_MS = 8000;
const LOST_MS = 15000;
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 1000;
/** Probes overlap, and a browser makes only six connections to a host at once. */
const PROBE_MS = 4000;

/**
 * `lost` has been down for long; `stranger` is down, with another server at the address;
 * `outdated` needs a reload.
 * @typedef {"dialling" | "up" | "slow" | "down" | "lost" | "stranger" | "outdated"} Health
 */

/**
 * @typedef {object} Listener
 * @property {(fingerprint: string) => void} opened The server has proved its key.
 * @property {(messages: Wire.ServerMessage[]) => void} heard
 * @property {() => void} changed The link's health has.
 */

export class Link {
  /** @type {Health} */
  health = "dialling";
  /** Where the server was last found. */
  origin = location.origin;
  #key;
  #listener;
  /** @type {{socket: WebSocket, channel: Channel, codec: Codec} | null} */
  #line = null;
  #isOpen = true;
  #owesAnswer = false;
  #skipsAddress = false;
  #downAt = 0;
  #sentAt = 0;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;

  /**
   * @param {string} key The only fingerprint to accept. If empty, the first one seen becomes that.
   * @param {Listener} listener
   */
  constructor(key, listener) {
    this.#key = key;
    this.#listener = listener;
    this.#dial(this.origin);
  }

  /**
   * Does nothing while the link is down.
   * @param {Wire.ClientMessage} message
   */
  send(message) {
    if (!this.#line?.channel.fingerprint) return;
    const { socket, channel, codec } = this.#line;
    socket.send(channel.seal(codec.encode("ClientMessage", message)));
    this.#sentAt = Date.now();
    if (this.#owesAnswer) return;
    this.#owesAnswer = true;
    this.#after(DOUBT_MS, () => {
      this.#after(SILENCE_MS - DOUBT_MS, () => this.retry());
      this.#become("slow");
    });
  }

  /** A phone that has slept may hold a socket which looks open and is dead. */
  wake() {
    if (this.#line) this.send({ is: "Ping" });
    else if (this.#isOpen) this.#search();
  }

  /**
   * Gives this connection up, and looks for the server again.
   * @param {Health} [health]
   */
  retry(health = "down") {
    this.#hangUp();
    this.#searchLater();
    if (health !== "down" || this.health !== "lost") this.#become(health);
  }

  close() {
    this.#isOpen = false;
    this.#hangUp();
  }

  /** @param {Health} health */
  #become(health) {
    if (health === this.health) return;
    if (health === "down") this.#downAt = Date.now();
    this.health = health;
    this.#listener.changed();
  }

  /** @type {(ms: number, act: () => void) => void} */
  #after = (ms, act) => {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(act, ms);
  };

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#line?.socket;
    this.#line = null;
    this.#owesAnswer = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #searchLater() {
    this.#after(this.#retryMs, () => this.#search());
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
  }

  /** Browsers hold a WebSocket back after failed ones, so none is opened until a probe returns. */
  #search() {
    this.#searchLater();
    if (this.health === "down" && Date.now() - this.#downAt > LOST_MS) this.#become("lost");
    // The announced name is worth a look-up only when the address has stayed silent.
    const mayFollow = announced && cameFromAddress && this.#retryMs === SLOWEST_RETRY_MS;
    if (mayFollow) this.#probe(`http://${announced}`);
    // A stranger at the address would always answer first, so it gets only every other try.
    this.#skipsAddress = !!mayFollow && this.health === "stranger" && !this.#skipsAddress;
    if (!this.#skipsAddress) this.#probe(location.origin);
  }

  /** @type {(origin: string) => Promise<void>} */
  #probe = async (origin) => {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PROBE_MS);
    const asking = fetch(`${origin}/alive`, { mode: "no-cors", signal: patience.signal });
    const answer = await asking.catch(() => null);
    // A proxy answers even while the server behind it is down.
    const isAlive = answer?.ok || answer?.type === "opaque";
    if (isAlive && this.#isOpen && !this.#line) this.#dial(origin);
  };

  /** @param {string} origin */
  #dial(origin) {
    const socket = new WebSocket(`${origin.replace("http", "ws")}/socket`);
    const channel = new Channel(version);
    const codec = new Codec(schema);
    this.#line = { socket, channel, codec };
    this.#after(SILENCE_MS, () => this.retry());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(channel.call());
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      const bytes = new Uint8Array(data);
      /** @type {Wire.ServerMessage[] | null} */
      let messages = null;
      try {
        if (channel.fingerprint) messages = codec.decode("ServerMessage", channel.unseal(bytes));
        else channel.finish(bytes);
      } catch (fault) {
        return this.retry(fault instanceof OtherVersion ? "outdated" : "down");
      }
      if (messages) this.#hear(messages);
      else this.#meet(origin, channel.fingerprint);
    };
  }

  /** @type {(origin: string, fingerprint: string) => void} */
  #meet = (origin, fingerprint) => {
    this.#key ||= fingerprint;
    if (fingerprint !== this.#key) return this.retry("stranger");
    this.origin = origin;
    this.#listener.opened(fingerprint);
  };

  /** @param {Wire.ServerMessage[]} messages */
  #hear(messages) {
    this.#owesAnswer = false;
    if (messages.some(({ is }) => is === "Ready")) this.#retryMs = FIRST_RETRY_MS;
    // Set from a message, and not from another timer, this one is spared a hidden tab's throttle.
    this.#after(this.#sentAt + PING_MS - Date.now(), () => this.send({ is: "Ping" }));
    this.#become("up");
    this.#listener.heard(messages);
  }
}

/** @type {(hostname: string) => boolean} */
export const isThisMachine = (hostname) =>
  /^((.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** Only a page that came straight from a LAN address can have lost it. */
const cameFromAddress =
  location.protocol === "http:" &&
  /^(\[.*\]|[\d.]+)$/.test(location.hostname) &&
  !isThisMachine(location.hostname);
