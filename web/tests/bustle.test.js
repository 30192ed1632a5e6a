// Other people come and go while a player is in the middle of something.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, join, logged } from "./browser.js";
import { startServer, startTerminal } from "./programs.js";
import { greet } from "./socket.js";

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
  await button(owner, "Start again").waitFor();
});

test("a half-filled form keeps its choices and the focus", async () => {
  const server = await startServer("--game sets --turn-time 5m");
  const owner = await join(server.url, "Arya", DESKTOP);
  for (const bot of ["Ada", "Basil"]) {
    await button(owner, "Add a bot").click();
    await logged(owner, `${bot} (bot) sits`);
  }
  await button(owner, "Start").click();
  await web.passable(owner).first().waitFor();
  const watch = (name) =>
    greet(server.url, name, { is: "Watch", value: { is: "Number", value: 1 } });
  await watch("Edd");
  await watch("Gilly");
  await button(owner, "Table").click();
  await owner.getByLabel("Seat to give").selectOption("Basil (bot)");
  await owner.getByLabel("Watcher").selectOption("Gilly");
  await owner.getByLabel("Watcher").focus();
  await watch("Jon");
  await button(owner, "Kick Jon").waitFor();
  assert.equal(await owner.getByLabel("Seat to give").inputValue(), "2");
  assert.equal(await owner.locator(":focus").inputValue(), "Gilly");

  await button(owner, "Give").click();
  await web.confirm(owner, "Give");
  await logged(owner, "Gilly takes over seat 3");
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
  await button(page, "Replay game 1").waitFor();
  await web.settled(page);
  assert.equal(await page.getByRole("button", { name: /^Replay game/ }).count(), 25);
});

test("an invitation that is opened in a live tab is used once", async () => {
  const server = await startServer();
  const page = await join(server.url, "Arya", DESKTOP, "Browse tables");
  await page.goto(`${server.url}#table=77`);
  await page.getByRole("alert").getByText("no such table").waitFor();
  await button(page, "Quit").click();
  await button(page, "Join").click();
  await page.getByRole("heading", { name: "Table 1" }).waitFor();
});
