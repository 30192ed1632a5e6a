// Other people come and go while a player is in the middle of something.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, join, logged } from "./browser.js";
import { startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

test("a click counts though somebody joins between press and release", async () => {
  const server = await startServer();
  const owner = await join(server.url, "Arya", DESKTOP);
  await startTerminal(server, "Jon");
  await logged(owner, "Jon sits");
  await button(owner, "Start").hover();
  await owner.mouse.down();
  await startTerminal(server, "Sam");
  await logged(owner, "Sam sits");
  await owner.mouse.up();
  await logged(owner, "Winner is");
  await button(owner, "Start again").waitFor();
});

test("a half-filled form keeps its choice, its text and the caret", async () => {
  const server = await startServer();
  const owner = await join(server.url, "Arya", DESKTOP);
  for (const seat of [2, 3]) {
    await button(owner, "Add a bot").click();
    await logged(owner, `sits in seat ${seat}`);
  }
  await button(owner, "Table").click();
  await owner.getByLabel("Seat to give").selectOption("3");
  await owner.getByLabel("Watcher").fill("Gly");
  for (const key of ["Home", "ArrowRight"]) await owner.keyboard.press(key);
  await startTerminal(server, "Jon");
  await button(owner, "Kick Jon").waitFor();
  await owner.keyboard.type("il");
  assert.equal(await owner.getByLabel("Seat to give").inputValue(), "3");
  assert.equal(await owner.getByLabel("Watcher").inputValue(), "Gilly");

  await startTerminal(server, "Gilly", "--table", "1", "--watch");
  await button(owner, "Give").click();
  await button(owner, "Kick Gilly").waitFor();
  assert.equal(await owner.getByLabel("Seat to give").inputValue(), "2");
  assert.equal(await owner.getByLabel("Watcher").inputValue(), "");
});

test("earlier games are listed once, however often they are asked for", async () => {
  const server = await startServer("--rounds 0");
  const terminal = await startTerminal(server, "Jon");
  terminal.type("bot");
  for (let game = 0; game < 25; game++) {
    terminal.type("start");
    await terminal.expect(/^Winner is/);
  }
  const page = await join(server.url, "Arya", DESKTOP, "Browse tables");
  await button(page, "Records").click();
  await button(page, "Earlier games").evaluate((earlier) => [earlier.click(), earlier.click()]);
  await page.evaluate(async () => (await import("./link.js")).send("say done"));
  await page.locator("#log").getByText("done").waitFor();
  assert.equal(await page.getByRole("button", { name: /^Replay game/ }).count(), 25);
});

test("an invitation that is opened in a live tab is used once", async () => {
  const server = await startServer();
  const page = await join(server.url, "Arya", DESKTOP, "Browse tables");
  await page.goto(`${server.url}#table=77`);
  await page.getByRole("alert").getByText("no such table").waitFor();
  await button(page, "Quit").click();
  await button(page, "Join").click();
  await logged(page, "You are in seat 1");
});
