// Coming back to the same seat with no typing: after a reload, a sleep, a restart, a second tab.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, cell, handOf, join, logged, PHONE, passable } from "./browser.js";
import { layoutFile, startRestartable, startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

const SETS = "--game sets --players 2 --rounds 3 --turn-time 5m";

const dealtHand = async (page) => {
  await passable(page).first().waitFor();
  return handOf(page);
};

test("a reload in mid-game is a drop and a return, for a player and for a watcher", async () => {
  const server = await startServer(SETS);
  const terminal = await startTerminal(server, "Jon");
  const page = await join(server.url, "Arya");
  const watcher = await join(`${server.url}#table=1`, "Wall", PHONE, "Watch");
  terminal.type(`pass ${(await terminal.expect(/^Your hand: (\S+)/))[1]}`);
  await passable(page).first().tap();
  await logged(page, "ROUND 2");
  const hand = await dealtHand(page);

  await Promise.all([page.reload(), watcher.reload()]);
  await terminal.expect(/Arya has lost the connection; the seat is kept/);
  await terminal.expect(/Arya is back/);
  await logged(page, "You are in seat 2 at table 1");
  assert.deepEqual(await dealtHand(page), hand);
  assert.equal(await page.locator(".arriving, .latest").count(), 0, "the past is not animated");
  await logged(watcher, "You are watching table 1");
  await passable(page).first().tap();
  await logged(watcher, "ROUND 2");
  await terminal.expect(/Arya has chosen/);
});

for (const signal of ["SIGKILL", "SIGINT"]) {
  test(`after a ${signal} the page says that it is reconnecting, and then plays on`, async () => {
    const server = await startRestartable(SETS);
    const page = await join(server.url, "Arya");
    await button(page, "Add a bot").tap();
    const hand = await dealtHand(page);
    await server.stop(signal);
    const notice = page.getByRole("status").getByText("Reconnecting");
    await notice.waitFor();
    await server.restart();
    await notice.waitFor({ state: "hidden" });
    assert.deepEqual(await dealtHand(page), hand);
    await passable(page).first().tap();
    await logged(page, "ROUND 2");
    assert.equal(await page.getByRole("log").getByText("ROUND 1").count(), 1);
  });
}

test("a tap that was set to flag still flags after a reconnection", async () => {
  const layout = layoutFile(["o..", "...", "*.*"]);
  const server = await startRestartable(`--game mines --players 1 --layout ${layout}`);
  const page = await join(server.url, "Arya");
  await button(page, "Flag").tap();
  await server.stop();
  await page.getByText("Reconnecting").waitFor();
  await server.restart();
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  await cell(page, 3, 1).tap();
  await cell(page, 3, 1, "flagged").waitFor();
});

test("a watcher who reloads gets back to a locked table, and a stranger does not", async () => {
  const server = await startServer(SETS);
  const terminal = await startTerminal(server, "Jon");
  const watcher = await join(`${server.url}#table=1`, "Wall", PHONE, "Watch");
  terminal.type("bot");
  await logged(watcher, "ROUND 1");
  terminal.type("lock");
  await logged(watcher, "is locked");
  await watcher.reload();
  await logged(watcher, "You are watching table 1");
  await logged(watcher, "ROUND 1");
  const stranger = await web.enter(await web.open(`${server.url}#table=1`), "Sam", "Watch");
  await stranger.getByRole("alert").getByText("is locked").waitFor();
});

test("a phone that wakes with a dead socket gets its seat back", async (t) => {
  const server = await startServer(SETS);
  const pairs = [];
  const relay = createServer((near) => {
    const far = connect(new URL(server.url).port, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => {}).unref();
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => relay.close());
  const url = `http://127.0.0.1:${relay.address().port}/`;
  const page = await web.open();
  await page.clock.install();
  await page.goto(url);
  await web.enter(page, "Arya");
  await logged(page, "You are in seat 1");
  const terminal = await startTerminal(server, "Jon");
  const hand = await dealtHand(page);

  for (const end of pairs.flat()) end.unpipe();
  await page.clock.fastForward("02:00");
  await terminal.expect(/Arya is back/);
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  await button(page, hand[0]).tap();
  await terminal.expect(/Arya has chosen/);
});

test("a second tab takes the seat, and the first waits to be asked", async () => {
  const server = await startServer(SETS);
  const first = await join(server.url, "Arya");
  await button(first, "Add a bot").tap();
  const hand = await dealtHand(first);
  const second = await web.newTab(first.context(), server.url);
  await button(second, "Join").tap();
  await first.getByText("playing in another tab").waitFor();
  assert.deepEqual(await dealtHand(second), hand);
  await first.reload();
  await button(first, "Join").waitFor();
  await passable(second).first().tap();
  await logged(second, "ROUND 2");
  assert.equal(server.lines.filter((line) => line.includes("came back")).length, 1);
});
