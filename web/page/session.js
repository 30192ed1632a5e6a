// One visit to a server, from Join to the farewell: where the player is, and what they have asked.

import { drawNow, redraw } from "./frame.js";
import { describe, Game } from "./game.js";
import { randomBytes, view } from "./link/crypto.js";
import { Link } from "./link/link.js";
import { Requests } from "./link/requests.js";
import { logGame, logMessage } from "./log.js";
import { identity, keep, recall, rememberName } from "./memory.js";
import { verdict } from "./result.js";
import { toast } from "./toast.js";
import { wordDenial, wordFarewell } from "./words.js";

/**
 * What a tab needs to come back by itself. `server` is a fingerprint, or empty at first.
 * @typedef {{name: string, server: string, wish: Wire.Wish}} Visit
 */

/**
 * What lets the page that follows a reload go on as the same client, so that nothing is done twice.
 * @typedef {{run: number, attempt: number, requests: import("./link/requests.js").Bequest}} Handover
 */

/**
 * @typedef {object} Hooks
 * @property {() => void} arrived The first greeting has been answered in full.
 * @property {(why: Words, farewell?: Wire.Farewell) => void} ended
 */

/** @type {(table: Wire.TableInfo) => Wire.TableRef} */
export const referenceTo = ({ id, code }) =>
  code ? { is: "Code", value: code } : { is: "Number", value: id };

/** A table's number or code, as typed or linked. @type {(text: string) => Wire.TableRef | null} */
export const readReference = (text) => {
  const [, number, code] = text.trim().match(/^#?(?:(\d{1,9})|([a-z]{8}))$/i) ?? [];
  if (number) return { is: "Number", value: Number(number) };
  return code ? { is: "Code", value: code.toUpperCase() } : null;
};

class Session {
  /** As the server has it. */
  name = "";
  /** The first greeting has been answered in full. */
  hasArrived = false;
  /** The present connection's has. */
  isReady = false;
  isHost = false;
  /** When the owner's time to let this client into an absent player's seat runs out, or 0. */
  claimEndsAt = 0;
  /** @type {Wire.Place} */
  place = { is: "Lobby" };
  /** @type {Wire.TableInfo | null} */
  table = null;
  /** @type {Wire.Standing[]} */
  standings = [];
  /** @type {Game | null} */
  game = null;
  /** Three, two, one; or else 0. */
  countdown = 0;
  /** Where other devices open the page, if the server knows. */
  pageAt = "";
  /** Shown until it is answered. @type {Extract<Wire.Notice, {is: "SeatLost"}> | null} */
  lostSeat = null;
  /** Counts the connections. */
  attempt;
  requests;
  #visit;
  #hooks;
  /** @type {Promise<unknown>} */
  #lastQuery = Promise.resolve();
  #run;

  /**
   * @param {Visit} visit
   * @param {Hooks} hooks
   */
  constructor(visit, hooks) {
    this.#visit = visit;
    this.#hooks = hooks;
    /** @type {Handover | null} */
    const before = recall("handover");
    keep("handover", null);
    this.#run = before?.run ?? view(randomBytes(4)).getUint32(0);
    this.attempt = before?.attempt ?? 0;
    this.requests = new Requests(before?.requests);
    this.link = new Link(visit.server, {
      opened: (server) => this.#greet(server),
      heard: (messages) => this.#hear(messages),
      changed: () => this.#noteHealth(),
    });
  }

  get isOwner() {
    return this.table?.owner === this.name;
  }

  get mayRule() {
    return this.isOwner || this.isHost;
  }

  /**
   * Sends `request` now, or once the link is back. The reply is the caller's to show.
   * @param {Wire.Request} request
   */
  ask(request) {
    const reply = this.requests.add(request);
    this.#flush();
    redraw();
    return reply.finally(redraw);
  }

  /**
   * As `ask`, but a refusal is shown.
   * @param {Wire.Request} request
   */
  async request(request) {
    const reply = await this.ask(request);
    if (reply.denied) toast(wordDenial(reply.denied));
    return reply;
  }

  /**
   * As `ask`. The server reads its records for one query at a time, so each waits for the last.
   * @param {Wire.Query} value
   */
  query(value) {
    const reply = this.#lastQuery.then(() => this.ask({ is: "Query", value }));
    this.#lastQuery = reply;
    return reply;
  }

  /** @param {Wire.Request["is"][]} kinds */
  isAsking(...kinds) {
    return this.requests.unanswered.some(({ is }) => kinds.includes(is));
  }

  /** Only as the page goes, or a duplicated tab would count the same serials as this one. */
  handOver() {
    if (!recall("visit")) return;
    keep("handover", { run: this.#run, attempt: this.attempt, requests: this.requests.bequeath() });
  }

  quit() {
    if (this.isReady) this.link.send({ is: "Quit" });
    this.#close([]);
  }

  /**
   * @param {Words} why
   * @param {Wire.Farewell} [farewell]
   */
  #close(why, farewell) {
    this.link.close();
    this.#dropGame();
    keep("visit", null);
    this.#hooks.ended(why, farewell);
  }

  #flush() {
    if (this.isReady) for (const message of this.requests.takeUnsent()) this.link.send(message);
  }

  #noteHealth() {
    const { health } = this.link;
    if (health !== "up" && health !== "slow") this.isReady = false;
    if (health === "stranger" && !this.hasArrived) {
      this.#close(["Another server has this address now. Join to play there."]);
    }
    redraw();
  }

  /** @param {string} server */
  #greet(server) {
    const { name, wish } = this.#visit;
    const { game } = this;
    this.#visit.server = server;
    this.requests.rewind();
    const hello = {
      name,
      ...identity(server, name),
      dial: { run: this.#run, attempt: ++this.attempt, sent: this.requests.sent },
      commitment: null,
      wish,
      seen: game && { key: game.key, seat: game.seat, events: game.events },
    };
    this.link.send({ is: "Hello", value: hello });
  }

  /** @param {Wire.ServerMessage[]} messages */
  #hear(messages) {
    for (const message of messages) {
      if (message.is === "Bye") return this.#part(message.value);
      this.#take(message);
    }
    if (messages.some(({ is }) => is !== "Pong")) redraw();
  }

  /** @param {Wire.Farewell} farewell */
  #part(farewell) {
    const mayPass = farewell.is === "Stopping" || (farewell.is === "Full" && this.hasArrived);
    if (mayPass) this.link.retry();
    else this.#close(wordFarewell(farewell), farewell);
  }

  /** @param {Exclude<Wire.ServerMessage, {is: "Bye"}>} message */
  #take(message) {
    switch (message.is) {
      case "Welcome":
        this.name = message.value;
        this.claimEndsAt = 0;
        return rememberName(this.#visit.server, this.#visit.name, this.name);
      case "Claiming":
        this.claimEndsAt = Date.now() + 1000 * message.seconds;
        return;
      case "Ready":
        if (!this.hasArrived) this.#hooks.arrived();
        this.isReady = this.hasArrived = true;
        // It ended while the link was down, and the server has not told how.
        if (this.table?.phase !== "playing" && !this.game?.result) this.#dropGame();
        return this.#flush();
      case "Placed":
        return this.#move(message.value);
      case "Table":
        if (message.value.id !== this.table?.id) this.#leaveTable();
        if (message.value.phase !== "dealing") this.countdown = 0;
        this.table = message.value;
        return;
      case "Standings":
        this.standings = message.value;
        return;
      case "Notice":
        this.#note(message.value);
        return logMessage(message, this.name);
      case "Chat":
        return logMessage(message, this.name);
      case "Event":
        return this.#follow(message.value);
      case "Turn":
        return this.game?.takeTurn(message.value);
      case "Answer":
        return this.requests.collect(message.value);
      case "Done":
        return this.requests.settle(message.value, null);
      case "Refused":
        return this.requests.settle(...message.value);
      // A page comes from the dealer's own machine, so its check of a deal would prove nothing.
      case "Seal":
      case "Pong":
        return;
      default:
        return /** @satisfies {never} */ (message);
    }
  }

  /** @param {Wire.Place} place */
  #move(place) {
    this.place = place;
    if (place.is === "Lobby") this.#leaveTable();
    const watching = place.is === "Watching";
    this.#visit.wish = this.table
      ? { is: "Back", table: referenceTo(this.table), watching, mid_game: false }
      : { is: "Lobby" };
    keep("visit", this.#visit);
  }

  #leaveTable() {
    this.table = null;
    this.standings = [];
    this.#dropGame();
  }

  #dropGame() {
    this.game?.scene.close();
    this.game = null;
  }

  /** @param {Wire.Notice} notice */
  #note(notice) {
    if (notice.is === "Countdown") this.countdown = notice.value;
    if (notice.is === "PageAt") this.pageAt = notice.value;
    if (notice.is === "Host") this.isHost = true;
    if (notice.is === "SeatLost") this.lostSeat = notice;
  }

  /** @param {Wire.Event} event */
  #follow(event) {
    if (event.is === "Began") return this.#begin(event.value);
    if (!this.game) return;
    logGame(this.game.apply(event));
    if (event.is === "Ended") logGame(verdict(this.game), "strong");
  }

  /** @param {Wire.Began} began */
  #begin(began) {
    const { key, settings } = began.lineup;
    const kept = recall("scene");
    this.#dropGame();
    logGame([`New game: ${describe(settings)}`], "strong");
    this.game = new Game(began, {
      isReplay: false,
      act: (value) => {
        const action = /** @type {Wire.Action} */ ({ is: settings.is, value });
        this.request({ is: "Act", game: key, action });
        drawNow();
      },
      hint: () => this.isAsking("Hint") || this.request({ is: "Hint", game: key }),
      redraw,
      kept: kept?.key === key ? kept.value : null,
      keep: (value) => keep("scene", { key, value }),
    });
  }
}

/** The present visit. Nothing but the welcome is drawn before the first. @type {Session} */
export let session;

/** @type {(visit: Visit, hooks: Hooks) => void} */
export const beginSession = (visit, hooks) => {
  session = new Session(visit, hooks);
};
