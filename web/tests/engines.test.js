// An evening in Firefox and in WebKit: each kind of play, chat, a reload, a restart and a replay.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { firefox, webkit } from "./engines.js";
import { layoutFile, startRestartable, startTerminal, stopPrograms } from "./programs.js";

afterEach(stopPrograms);

const ENTER = "\uE007";

/** Runs in the page. The middle of the first live match, once there is one. */
const locate = async (selector, pattern, mustReach) => {
  for (const began = Date.now(); Date.now() - began < 30000; ) {
    for (const node of document.querySelectorAll(selector)) {
      const name = node.getAttribute("aria-label") ?? node.textContent;
      if (!RegExp(pattern).test(name) || node.matches("[aria-disabled=true]")) continue;
      node.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = node.getBoundingClientRect();
      const spot = { x: Math.round(x + width / 2), y: Math.round(y + height / 2), name };
      const isReached = node.contains(document.elementFromPoint(spot.x, spot.y));
      if (width && (isReached || !mustReach)) return JSON.stringify(spot);
    }
    await new Promise((resume) => setTimeout(resume, 50));
  }
  throw new Error(
    `no ${selector} matches ${pattern} in: ${document.body.textContent.replace(/\s+/g, " ")}`,
  );
};

/** What a person does, in any engine. */
const hands = (engine) => {
  const find = async (selector, pattern = "", mustReach = false) => {
    const wanted = JSON.stringify([selector, pattern, mustReach]);
    return JSON.parse(await engine.evaluate(`(${locate})(...${wanted})`));
  };
  const click = async (selector, pattern) => {
    const { x, y, name } = await find(selector, pattern, true);
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x, y }, ...press];
    await engine.perform([{ type: "pointer", id: "mouse", actions }]);
    return name;
  };
  const enter = async (selector, text) => {
    await click(selector);
    const strokes = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
    const actions = [...text, ENTER].flatMap(strokes);
    await engine.perform([{ type: "key", id: "keyboard", actions }]);
  };
  return { find, click, enter, press: (name) => click("button", `^${name}$`) };
};

for (const launch of [firefox, webkit]) {
  test(`${launch.name} plays an evening`, { timeout: 240000 }, async (t) => {
    const layout = layoutFile(["o..", "...", "*.*"]);
    const server = await startRestartable(
      `--game sets --rounds 2 --turn-time 5m --layout ${layout}`,
    );
    const engine = await launch();
    t.after(engine.close);
    const { find, click, enter, press } = hands(engine);
    await engine.visit(server.url);
    await enter("#name", "arya");
    await press("Add a bot");
    await find(".people li", "bot");
    await press("Start");
    const passed = await click("#scene .hand button");
    await find("#log p", "Round 2");

    const terminal = await startTerminal(server, "Jon", "--table", "1", "--watch");
    await enter("#message", "hello");
    await terminal.expect(/^<arya> hello/);
    await engine.visit(server.url);
    assert.notEqual((await find("#scene .hand button")).name, passed);

    await server.stop();
    await find("#offer", "Reconnecting");
    // Firefox would hold a WebSocket back after each that failed, so none may be tried meanwhile.
    const tried = await engine.evaluate(`(${countSockets})(3)`);
    assert.equal(tried, 0);
    await server.restart();
    await click("#scene .hand button");
    await find("#result h2", "win");

    await press("Records");
    await press("Replay game 1");
    await press("To the end");
    await find("dialog h2", "wins");
    await press("Close");

    await enter("#message", "/new mines");
    await press("Start");
    // WebKit's driver never lets go of the right button, so no flag is made with that.
    await press("Flag");
    await click("[role=gridcell]", "Row 3, column 1: hidden");
    await find("[role=gridcell]", "Row 3, column 1: flagged");
    await press("Flag");
    await click("[role=gridcell]", "Row 3, column 2: hidden");
    await find("#result h2", "Cleared");

    await enter("#message", "/new shed seats 2");
    await press("Add a bot");
    await click("#scene button", "^Draw");
    await find("#log p", "You drew");
  });
}

/** Runs in the page. How many WebSockets it opens during this many probes. */
function countSockets(probes) {
  const { fetch, WebSocket } = window;
  let [sockets, left] = [0, probes];
  window.WebSocket = new Proxy(WebSocket, {
    construct: (real, args) => {
      sockets++;
      return new real(...args);
    },
  });
  return new Promise((resolve) => {
    window.fetch = (...args) => {
      if (--left === 0) resolve(sockets);
      return fetch(...args);
    };
  });
}
