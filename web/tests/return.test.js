// Coming back to the same seat with no typing: after a reload, a sleep, a restart, a second tab.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, cell, handOf, join, logged, PHONE, passable } from "./browser.js";
import { flightCounter } from "./games/helpers.js";
import { layoutFile, startRestartable, startServer, startTerminal } from "./programs.js";
import { greet, messageWith } from "./socket.js";

afterEach(web.tidy);
after(web.closeBrowser);

const SETS = "--game sets --players 2 --rounds 3 --turn-time 5m";

const SMALL = ["o..", "...", "*.*"];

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
  await logged(page, "Round 2");
  const hand = await dealtHand(page);

  await page.addInitScript(flightCounter);
  await Promise.all([page.reload(), watcher.reload()]);
  await terminal.expect(/Arya has lost the connection; the seat is kept/);
  await terminal.expect(/Arya is back/);
  assert.deepEqual(await dealtHand(page), hand);
  assert.equal(await page.evaluate(() => window.flights), 0, "the past is not animated");
  await watcher.getByRole("heading", { name: "watching" }).waitFor();
  await passable(page).first().tap();
  await logged(watcher, "Round 2");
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
    await logged(page, "Round 2");
    assert.equal(await page.getByRole("log").getByText("Round 1").count(), 1);
  });
}

test("a tap that was set to flag still flags after a reconnection", async () => {
  const layout = layoutFile(SMALL);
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
  await logged(watcher, "Round 1");
  terminal.type("lock");
  await logged(watcher, "is locked");
  await watcher.reload();
  await watcher.getByRole("heading", { name: "watching" }).waitFor();
  await logged(watcher, "Round 1");
  const stranger = await web.enter(await web.open(`${server.url}#table=1`), "Sam", "Watch");
  await stranger.getByRole("alert").getByText("is locked").waitFor();
});

test("a phone that wakes with a dead socket gets its seat back", async () => {
  const server = await startServer(SETS);
  const network = await web.relay(server);
  const page = await web.open();
  await page.clock.install();
  await page.goto(network.url);
  await web.enter(page, "Arya");
  await web.prompted(page, "Waiting for players");
  const terminal = await startTerminal(server, "Jon");
  const hand = await dealtHand(page);

  network.forget();
  await page.clock.runFor("00:20");
  await button(page, hand[0]).tap();
  await terminal.expect(/Arya has chosen/);
});

test("a reload keeps the mode, the chat, the draft, the open sheet and the focus", async () => {
  const server = await startServer(`--game mines --players 1 --layout ${layoutFile(SMALL)}`);
  const page = await join(server.url, "Arya");
  await button(page, "Flag").tap();
  await web.say(page, "before");
  await web.settled(page);
  await page.getByLabel("Message").fill("half a thou");
  await page.reload();
  await page.getByRole("button", { name: "Flag", pressed: true }).waitFor();
  assert.ok(await page.evaluate(() => !!document.activeElement.closest("#scene")));
  assert.equal(await page.getByRole("log").getByText("before").count(), 1);
  assert.equal(await page.getByLabel("Message").inputValue(), "half a thou");
  await button(page, "Invite").tap();
  await page.reload();
  await page.getByLabel("Link to this table").waitFor();
});

test("an invitation outlasts a reload, and is spent once it is used", async () => {
  const server = await startServer();
  const terminal = await startTerminal(server, "Jon");
  terminal.type("new private");
  const [, code] = await terminal.expect(/join ([A-Z]{8})/);
  const page = await web.open(`${server.url}#table=${code}`);
  await page.reload();
  await web.enter(page, "Arya");
  await terminal.expect(/Arya sits/);
  await page.waitForURL(server.url);
});

test("a token that the released page stored is still that person", async () => {
  const server = await startServer(SETS);
  const token = randomBytes(32);
  const before = await greet(server.url, "Arya", undefined, token);
  before.request({ is: "Bot" });
  await messageWith(before, ({ is }) => is === "Turn");
  before.terminate();
  const page = await web.open(server.url);
  await page.evaluate((hex) => localStorage.setItem("token arya", hex), token.toString("hex"));
  await dealtHand(await web.enter(page, "Arya"));
});

test("on a new device, a player's name asks the owner, whose one tap gives the seat back", async () => {
  const server = await startServer(SETS);
  const owner = await join(server.url, "Jon");
  const lost = await join(server.url, "Arya");
  const hand = await dealtHand(lost);
  await lost.context().close();
  await logged(owner, "Arya has lost the connection");

  const page = await web.enter(await web.open(server.url), "Arya");
  await page.getByText("ask the table's owner").waitFor();
  await button(owner, "Refuse").tap();
  await web.alerted(page, "Nobody let you in");
  await button(page, "Join").tap();
  await button(owner, "Let in Arya").tap();
  assert.deepEqual(await dealtHand(page), hand);
});

test("whoever comes back to find their seat given away is told", async () => {
  const server = await startServer(SETS);
  const terminal = await startTerminal(server, "Jon");
  const page = await join(server.url, "Arya");
  await dealtHand(page);
  await startTerminal(server, "Sam", "--table", "1");
  await page.goto("about:blank");
  await terminal.expect(/Arya has lost the connection/);
  terminal.type("give 2 Sam");
  await terminal.expect(/Sam.* seat 2/);
  await page.goto(server.url);
  await page.getByRole("status").getByText("your seat went to Sam").waitFor();
  await button(page, "OK").tap();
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
  await logged(second, "Round 2");
  assert.equal(await web.connections(second), 1);
});
