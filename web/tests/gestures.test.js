// One gesture is one act; what hits others asks first; and Back closes what lies over the page.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, doubleTap, join, logged, passable, result, settled } from "./browser.js";
import { layoutFile, startServer, startTerminal } from "./programs.js";
import { greet } from "./socket.js";

afterEach(web.tidy);
after(web.closeBrowser);

const players = (page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");

test("a double tap on Create table, Add a bot, Start, Pause or Lock does it once", async () => {
  const server = await startServer("--turn-time 5m");
  const page = await join(server.url, "Arya", undefined, "Browse tables");
  const twice = async (name) => {
    await doubleTap(button(page, name).last(), () => settled(page));
    await settled(page);
  };
  await page.getByText("Sets", { exact: true }).tap();
  await twice("Create table");
  assert.equal(await players(page).count(), 1);
  await twice("Add a bot");
  assert.equal(await players(page).count(), 2);
  await twice("Start");
  await passable(page).first().waitFor();
  await twice("Table");
  await twice("Pause");
  await twice("Lock");
  const sheet = page.getByRole("dialog");
  assert.ok(await button(sheet, "Resume").isVisible());
  assert.ok(await button(sheet, "Unlock").isVisible());
});

test("the last tap of a game, doubled anywhere, leaves the result standing", async () => {
  const layout = layoutFile(["o..", "...", "*.*"]);
  const server = await startServer(`--game mines --players 1 --layout ${layout}`);
  const page = await join(server.url, "Arya");
  await web.cell(page, 3, 1).tap({ trial: true });
  await web.withinOneGesture(page, async () => {
    await web.cell(page, 3, 1).tap();
    const { x, y } = await button(page, "Start again").boundingBox();
    await page.touchscreen.tap(x + 10, y + 10);
  });
  await settled(page);
  assert.ok(await result(page).isVisible());
});

test("a held or doubled Enter presses one button", async () => {
  const server = await startServer("--game sets --rounds 2 --turn-time 5m");
  const page = await join(server.url, "Arya", DESKTOP);
  await button(page, "Add a bot").click();
  await players(page).nth(1).waitFor();
  await page.locator(".shield").waitFor({ state: "detached" });
  await button(page, "Start").focus();
  await web.withinOneGesture(page, async () => {
    await page.keyboard.press("Enter");
    await page.locator("#scene button:focus").waitFor();
    await page.keyboard.press("Enter");
  });
  await passable(page).first().waitFor();
  await page.keyboard.down("Enter");
  await logged(page, "Round 2");
  await passable(page).first().focus();
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
  await settled(page);
  assert.equal(await result(page).count(), 0);
});

test("a kick asks first, hits one player, and can be undone", async () => {
  const server = await startServer();
  const owner = await join(server.url, "Arya");
  const guest = await join(server.url, "Jon");
  await greet(server.url, "Sam");
  await button(owner, "Table").tap();
  await doubleTap(button(owner, "Kick Jon"));
  await button(owner, "Cancel").tap();
  await settled(owner);
  assert.ok(await button(owner, "Kick Jon").isVisible());

  await button(owner, "Kick Jon").tap();
  await doubleTap(button(owner.getByRole("alertdialog"), "Kick"), () => settled(owner));
  await web.alerted(guest, "You were kicked");
  assert.equal(await owner.getByRole("alertdialog").count(), 0);
  assert.ok(await button(owner, "Kick Sam").isVisible());
  await button(owner, "Let Jon back").tap();
  await logged(owner, "Jon may come back");
  await button(guest, "Join").tap();
  await button(owner, "Kick Jon").waitFor();
});

test("a question goes when its asker is no longer at the table", async () => {
  const server = await startServer();
  const page = await join(server.url, "Arya");
  await greet(server.url, "Sam");
  await button(page, "Table").tap();
  await button(page, "Kick Sam").tap();
  await page.getByRole("alertdialog").waitFor();
  await web.enter(await web.newTab(page.context(), server.url), "Arya");
  await page.getByText("playing in another tab").waitFor();
  assert.equal(await page.getByRole("alertdialog").count(), 0);
});

test("Back closes a question, then a sheet; and a turn brings the game forward", async () => {
  const server = await startServer("--game sets --players 3 --turn-time 5m");
  const page = await join(server.url, "Arya");
  await greet(server.url, "Sam");
  await button(page, "Table").tap();
  await button(page, "Kick Sam").tap();
  for (const role of ["alertdialog", "dialog"]) {
    await page.getByRole(role).waitFor();
    await page.waitForFunction(() => history.state);
    await page.evaluate(() => history.back());
    await page.getByRole(role).waitFor({ state: "hidden" });
  }
  assert.equal(await players(page).count(), 2);

  await button(page, "Invite").tap();
  await startTerminal(server, "Jon");
  await passable(page).first().tap();
  await page.waitForFunction(() => history.state === null);
});
