// A network between a browser and the page's port, which can be slow, or go silent.

import { once } from "node:events";
import { connect, createServer } from "node:net";

const relays = new Set();

class Relay {
  /** Everything that has crossed it, either way. */
  recorded = [];
  #delayMs = 0;
  /** The directions in which bytes vanish. */
  #silent = [];
  #sockets = new Set();
  #listener = createServer((near) => this.#carry(near));

  constructor(server) {
    this.leadTo(server);
  }

  async listen() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#listener.address().port}/`;
    return this;
  }

  /** New connections go to this server. */
  leadTo({ url }) {
    this.target = new URL(url);
  }

  /** Each way. */
  delay(ms) {
    this.#delayMs = ms;
  }

  /** Nothing is closed: bytes only stop arriving, `up` at the server and `down` at the browser. */
  cut(directions = ["up", "down"]) {
    this.#silent = directions;
  }

  /** What was lost stays lost, so the connections of before are reset. */
  mend() {
    this.#silent = [];
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  /** The connections of before go silent for good, as behind a router that has forgotten them. */
  forget() {
    for (const socket of this.#sockets)
      socket.removeAllListeners("data").removeAllListeners("close");
  }

  close() {
    this.#listener.close();
    this.mend();
  }

  #carry(near) {
    const far = connect(this.target.port, this.target.hostname);
    this.#pass(near, far, "up");
    this.#pass(far, near, "down");
  }

  #pass(from, to, direction) {
    const later = (act) => {
      if (!this.#silent.includes(direction)) setTimeout(act, this.#delayMs);
    };
    this.#sockets.add(from);
    from.setNoDelay().on("error", () => {});
    from.on("close", () => later(() => to.end()));
    from.on("data", (bytes) => {
      this.recorded.push(bytes);
      later(() => to.write(bytes));
    });
  }
}

export const relay = async (server) => {
  const made = await new Relay(server).listen();
  relays.add(made);
  return made;
};

export const closeRelays = () => {
  for (const each of relays) each.close();
  relays.clear();
};
