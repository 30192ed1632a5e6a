// Requests that have not been answered. They keep their serials, so each is done once however often
// it is sent.

/** @typedef {{denied: Wire.Denied | null, answers: Wire.Answer[]}} Reply */
/** @typedef {{sent: number, last: number, open: [number, Wire.Request][]}} Bequest */

/** @type {Partial<Record<(Wire.Request | Wire.Query)["is"], Wire.Answer["is"]>>} */
const ANSWERED_BY = {
  Tables: "Tables",
  Who: "Who",
  Merge: "Merged",
  Interpret: "Meaning",
  History: "History",
  Replay: "Replayed",
  Top: "Top",
};

export class Requests {
  /** The serial of the latest that has been sent. */
  sent = 0;
  #last = 0;
  /** @type {Map<number, {request: Wire.Request, resolve: (reply: Reply) => void}>} */
  #open = new Map();
  #sentOnThisLine = 0;
  /** @type {Wire.Answer[]} */
  #answers = [];

  /** @param {Bequest} [before] */
  constructor(before) {
    if (!before) return;
    this.sent = before.sent;
    this.#last = before.last;
    for (const [serial, request] of before.open) this.#open.set(serial, { request, resolve() {} });
  }

  /** For the page that follows a reload. Nobody there will wait for an answer. @returns {Bequest} */
  bequeath() {
    const open = [...this.#open].filter(([, { request }]) => ["Act", "Say"].includes(request.is));
    return {
      sent: this.sent,
      last: this.#last,
      open: open.map(([serial, { request }]) => [serial, request]),
    };
  }

  /** @type {(request: Wire.Request) => Promise<Reply>} */
  add = (request) => new Promise((resolve) => this.#open.set(++this.#last, { request, resolve }));

  /** Oldest first. */
  get unanswered() {
    return [...this.#open.values()].map(({ request }) => request);
  }

  /** On a new connection, everything goes again and is answered from its start. */
  rewind() {
    this.#sentOnThisLine = 0;
    this.#answers = [];
  }

  /** @returns {Wire.ClientMessage[]} */
  takeUnsent() {
    const unsent = [...this.#open].filter(([serial]) => serial > this.#sentOnThisLine);
    this.sent = this.#sentOnThisLine = this.#last;
    return unsent.map(([serial, { request }]) => ({ is: "Request", value: [serial, request] }));
  }

  /** @param {Wire.Answer} answer */
  collect(answer) {
    this.#answers.push(answer);
  }

  /**
   * @param {number} serial
   * @param {Wire.Denied | null} denied
   */
  settle(serial, denied) {
    const open = this.#open.get(serial);
    if (!open) return;
    const { request, resolve } = open;
    const kind = ANSWERED_BY[request.is === "Query" ? request.value.is : request.is];
    this.#open.delete(serial);
    resolve({ denied, answers: this.#answers.filter(({ is }) => is === kind) });
    this.#answers = this.#answers.filter(({ is }) => is !== kind);
  }
}
