// Minesweeper by finger, mouse and keyboard, with a terminal on the same field or in the same race.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, cell, DESKTOP, join, logged } from "./browser.js";
import { layoutFile, startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

// The opening shows rows 1 and 2; row 3 holds three mines.
const LAYOUT = ["o....", ".....", "*.*.*", "....."];

const longPress = async (page, target, hasActed) => {
  const { x, y } = await target.boundingBox();
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: x + 9, y: y + 9 }]);
  await hasActed.waitFor();
  await touch("touchEnd", []);
};

test("mines: a finger, a mouse, a keyboard and a terminal clear one field", async () => {
  const server = await startServer(`--game mines --players 3 --layout ${layoutFile(LAYOUT)}`);
  const phone = await join(server.url, "Arya");
  const desktop = await join(server.url, "Sam", DESKTOP);
  const terminal = await startTerminal(server, "Jon");

  await longPress(phone, cell(phone, 3, 1), cell(phone, 3, 1, "flagged"));
  await cell(phone, 2, 1, "1").tap();
  await cell(desktop, 3, 2, "2").waitFor();
  await cell(phone, 4, 1).tap();
  await cell(desktop, 3, 3).click({ button: "right" });
  await cell(phone, 3, 3, "flagged").waitFor();
  await cell(desktop, 2, 3, "1").click();
  await cell(phone, 3, 4, "2").waitFor();
  await button(phone, "Flag").tap();
  await cell(phone, 3, 5).tap();
  await cell(desktop, 3, 5, "flagged").waitFor();

  for (const key of ["PageDown", "Home", "ArrowRight", "f"]) await desktop.keyboard.press(key);
  await cell(desktop, 4, 2, "flagged").waitFor();
  const current = await desktop.getByRole("grid").getAttribute("aria-activedescendant");
  assert.equal(current, await cell(desktop, 4, 2).getAttribute("id"));
  await desktop.keyboard.press("f");
  await cell(desktop, 4, 2, "hidden").waitFor();
  await desktop.keyboard.press("Enter");
  await cell(phone, 4, 2, "2").waitFor();

  terminal.type("chord 3 4");
  await terminal.expect(/^Field cleared/);
  await phone.getByRole("status").getByText("Cleared in").waitFor();
  assert.equal(
    terminal.lines.filter((line) => /Arya (flagged|took the flag off) 3 1/.test(line)).length,
    1,
  );
});

test("race: the bars follow a rival, whose field stays their own", async () => {
  const server = await startServer(`--game race --players 2 --layout ${layoutFile(LAYOUT)}`);
  const page = await join(server.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  await terminal.expect(/^New game/);
  terminal.type("step 3 2");
  await page.locator('progress[aria-label=Jon][value="11"][max="17"]').waitFor();
  assert.equal(await page.getByRole("progressbar", { name: "Arya" }).getAttribute("value"), "10");
  await cell(page, 3, 2, "hidden").tap();
  for (const [row, col] of [
    [3, 4],
    [4, 1],
    [4, 2],
    [4, 3],
    [4, 4],
    [4, 5],
  ])
    await cell(page, row, col).tap();
  await terminal.expect(/^Winner is: Arya, who cleared/);
  await page.getByRole("status").getByText("You win in").waitFor();
});

test("255 by 255: the field scrolls, and a step sends and redraws one cell", async () => {
  const rows = Array.from({ length: 255 }, (_, row) => (row % 2 ? "*" : ".").repeat(255));
  const server = await startServer(`--game mines --players 1 --layout ${layoutFile(rows)}`);
  const page = await web.open(server.url);
  const frames = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(payload)),
  );
  await web.enter(page, "Arya");
  await cell(page, 1, 1, "hidden").waitFor();
  await page.getByRole("grid").evaluate((grid) => grid.scrollTo(1e5, 1e5));
  await cell(page, 255, 255).waitFor();
  assert.ok((await page.getByRole("gridcell").count()) < 1000);

  await page.getByRole("grid").evaluate((grid) => {
    window.touched = new Set();
    const note = (records) => records.map(({ target }) => window.touched.add(target));
    new MutationObserver(note).observe(grid, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-tile"],
    });
  });
  frames.length = 0;
  await cell(page, 255, 255).tap();
  await cell(page, 255, 255, "2").waitFor();
  assert.equal(await page.evaluate(() => window.touched.size), 1);
  assert.ok(frames.join("").length < 1000, frames.join());

  await page.reload();
  await logged(page, "stepped on 255 255");
  await cell(page, 255, 255, "2").waitFor();
});
