// Minesweeper by finger, mouse and keyboard, with a terminal on the same field or in the same race.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "../browser.js";
import { button, cell, DESKTOP, inspect, join, prompted, result } from "../browser.js";
import { layoutFile, startServer, startTerminal } from "../programs.js";
import * as games from "./helpers.js";

afterEach(web.tidy);
after(web.closeBrowser);

// The opening shows rows 1 and 2; row 3 holds three mines.
const LAYOUT = ["o....", ".....", "*.*.*", "....."];
/** Every other row is mines, so that a step opens one cell. */
const striped = (rows, cols) =>
  Array.from({ length: rows }, (_, row) => (row % 2 ? "*" : ".").repeat(cols));

const startField = (players, layout = LAYOUT, options = "--game mines") =>
  startServer(`${options} --players ${players} --layout ${layoutFile(layout)}`);

const longPress = async (page, target, hasActed) => {
  await target.tap({ trial: true });
  const { x, y } = await target.boundingBox();
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: x + 9, y: y + 9 }]);
  await hasActed.waitFor();
  await touch("touchEnd", []);
};

const scrollOf = (page) =>
  page.getByRole("grid").evaluate((grid) => [grid.scrollLeft, grid.scrollTop]);

const scrollTo = (page, left, top) =>
  page.getByRole("grid").evaluate(
    (grid, place) =>
      new Promise((scrolled) => {
        grid.addEventListener("scroll", () => scrolled(), { once: true });
        grid.scrollTo(...place);
      }),
    [left, top],
  );

const marked = (page, mark) => page.locator(`[role=gridcell][data-mark=${mark}]`);

test("mines: a finger, a mouse, a keyboard and a terminal clear one field", async () => {
  const server = await startField(3);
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
  await web.doubleTap(cell(phone, 3, 5));
  await cell(desktop, 3, 5, "flagged").waitFor();
  await inspect("mines", phone, desktop);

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
  await result(phone).getByText("Cleared in").waitFor();
  const flagLines = terminal.lines.filter((line) => /Arya (flagged|took the flag off)/.test(line));
  assert.equal(flagLines.length, 2);
});

test("moves show before the server answers, and two who flag one cell make one flag", async () => {
  const server = await startField(2);
  const link = await web.relay(server);
  const late = await join(link.url, "Arya");
  const early = await join(server.url, "Sam", DESKTOP);
  await cell(late, 3, 1).waitFor();
  link.cut();
  await cell(early, 3, 1).click({ button: "right" });
  await cell(early, 3, 2).click();
  await cell(early, 3, 2, "2").waitFor();
  await cell(late, 4, 5).tap();
  assert.equal(await cell(late, 4, 5).getAttribute("data-mark"), "pressed");
  await button(late, "Flag").tap();
  await cell(late, 3, 1, "hidden").tap();
  await cell(late, 3, 3).tap();
  assert.equal(await late.getByRole("gridcell", { name: "flagged" }).count(), 2);
  link.mend();
  await cell(early, 3, 3, "flagged").waitFor();
  await cell(early, 4, 5, "1").waitFor();
  assert.equal(await cell(early, 3, 1, "flagged").count(), 1);
});

test("everybody is told who hit the mine and where, and a replay draws each move", async () => {
  const server = await startField(2);
  const page = await join(server.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  await cell(page, 2, 1, "1").tap();
  await page.getByText("That 1 needs 1 flag round it, and has 0").waitFor();
  await games.assertReachable(
    button(page, "Flag").or(button(page, "Hint")).or(page.getByRole("gridcell")),
  );
  terminal.type("step 3 2");
  terminal.type("step 3 5");
  await result(page).getByText("Jon hit a mine").waitFor();
  await result(page).getByText("row 3, column 5").waitFor();
  await cell(page, 3, 5, "exploded").waitFor();
  await inspect("mines-lost", page);

  await button(page, "Records").tap();
  await button(page, "Replay game 1").tap();
  const replay = page.getByRole("dialog");
  await button(page, "Next move").tap();
  await cell(replay, 2, 1, "1").waitFor();
  await button(page, "Next move").tap();
  await replay.getByText("Jon opened 1 cell at row 3, column 2").waitFor();
  await inspect("mines-replay", page);
  await button(page, "Previous move").tap();
  await cell(replay, 3, 2, "hidden").waitFor();
});

test("a reload repeats no flag and no chord whose answer was lost", async () => {
  const server = await startField(2);
  const network = await web.relay(server);
  const terminal = await startTerminal(server, "Jon");
  const page = await join(network.url, "Arya");
  await cell(page, 2, 1, "1").waitFor();

  network.cut(["down"]);
  await cell(page, 2, 1).tap();
  await longPress(page, cell(page, 4, 5), cell(page, 4, 5, "flagged"));
  await terminal.expect(/Arya flagged/);
  terminal.type("flag 4 5\nflag 3 2");
  await terminal.expect(/Jon flagged 3 2/);
  await page.goto("about:blank");
  network.mend();
  await page.goto(network.url);

  await cell(page, 3, 2, "flagged").waitFor();
  await web.say(page, "done");
  await terminal.expect(/^<Arya> done/);
  const moves = terminal.lines.filter((line) => /Arya (stepped|flagged)/.test(line));
  assert.deepEqual(moves, ["* Arya flagged 4 5"]);
});

test("a minefield's clock runs on through a pause", async () => {
  const server = await startField(1);
  const page = await web.open();
  await page.clock.install();
  await page.goto(server.url);
  await web.enter(page, "Arya");
  await cell(page, 1, 1).waitFor();
  await web.say(page, "/pause");
  await prompted(page, "Paused");
  await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + 600000);
  await page.getByRole("timer").getByText(/^10:/).waitFor();
});

test("a hint stays until it is used, through a reload and under a wrong flag", async () => {
  const server = await startField(1);
  const page = await join(server.url, "Arya");
  await button(page, "Hint").tap();
  const [row, col] = (await marked(page, "safe").getAttribute("aria-label")).match(/\d+/g);
  await prompted(page, `Row ${row}, column ${col} is safe`);
  await web.logged(page, "A hint counts you as last");
  await inspect("mines-hint", page);
  await button(page, "Flag").tap();
  await cell(page, row, col).tap();
  await page.reload();
  await cell(page, row, col, "flagged").and(marked(page, "safe")).waitFor();
  await prompted(page, "is safe");
  assert.equal(await button(page, "Flag").getAttribute("aria-pressed"), "true");
  await button(page, "Flag").tap();
  await cell(page, row, col).tap();
  await prompted(page, "Tap a cell to open it");
  assert.match(await cell(page, row, col).getAttribute("aria-label"), /: \d$/);
});

test("a hint's safe cell, certain mines and risky cell each look different", async () => {
  const looks = [];
  for (const [layout, marks, words] of [
    [LAYOUT, ["safe", "mined"], "certain mine"],
    [["o.", "..", "*."], ["risky"], "50% chance of a mine"],
  ]) {
    const page = await join((await startField(1, layout)).url, "Arya");
    await button(page, "Hint").tap();
    await prompted(page, words);
    for (const mark of marks) {
      const look = (node) => [
        getComputedStyle(node).backgroundColor,
        getComputedStyle(node, "::after").content,
      ];
      looks.push(...(await marked(page, mark).first().evaluate(look)));
    }
  }
  assert.equal(new Set(looks).size, 6, `${looks}`);
});

test("a large field has edges and an overview, and the view is the player's own", async () => {
  const server = await startField(2, striped(41, 60));
  const link = await web.relay(server);
  const page = await join(link.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  const overview = page.getByRole("img", { name: "The whole field" });
  const goesOn = () =>
    page.locator(".yard .frame").evaluate((frame) => [...frame.classList].slice(1).sort());
  await cell(page, 1, 1).waitFor();
  assert.deepEqual(await goesOn(), ["down", "right"]);
  await overview.tap();
  await cell(page, 21, 31).tap();
  await cell(page, 21, 31, "6").waitFor();
  assert.deepEqual(await goesOn(), ["down", "left", "right", "up"]);
  const view = await scrollOf(page);

  link.cut();
  terminal.type("step 41 60");
  await terminal.expect(/Jon stepped on 41 60/);
  link.mend();
  await overview.locator(".avatar").waitFor();
  assert.deepEqual(await scrollOf(page), view);
  await page.reload();
  await overview.locator(".avatar").waitFor();
  assert.deepEqual(await scrollOf(page), view);
  await inspect("mines-large", page);
  for (const { viewport } of [games.LOW_PHONE, web.SIDEWAYS]) {
    await page.setViewportSize(viewport);
    await inspect("mines-large", page);
    await games.assertReachable(button(page, "Flag").or(button(page, "Hint")).or(overview));
  }
});

test("the keyboard is on the field after a reload, and never acts on an unseen cell", async () => {
  const server = await startField(1, striped(81, 81));
  const page = await join(server.url, "Sam", DESKTOP);
  await cell(page, 1, 1).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await cell(page, 1, 1).waitFor();
  await page.keyboard.press("f");
  await cell(page, 1, 2, "flagged").waitFor();
  await page.keyboard.press("ArrowRight");
  await scrollTo(page, 1000, 1000);
  await page.keyboard.press("Space");
  await page.keyboard.press("f");
  await page.getByRole("gridcell", { name: "flagged" }).waitFor();
  await scrollTo(page, 0, 0);
  assert.equal(await cell(page, 1, 3, "hidden").and(page.locator('[data-mark=""]')).count(), 1);
});

test("race: the bars follow a rival, whose field stays their own", async () => {
  const server = await startField(2, LAYOUT, "--game race");
  const page = await join(server.url, "Arya");
  const wall = await join(`${server.url}#table=1`, "Wall", DESKTOP, "Watch");
  const terminal = await startTerminal(server, "Jon");
  await terminal.expect(/^New game/);
  terminal.type("step 3 2");
  for (const viewer of [page, wall]) {
    await viewer.locator('progress[aria-label=Jon][value="11"][max="17"]').waitFor();
    assert.equal(
      await viewer.getByRole("progressbar", { name: "Arya" }).getAttribute("value"),
      "10",
    );
  }
  assert.equal(await wall.getByRole("gridcell").count(), 0);
  await inspect("race", page, wall);
  await cell(page, 3, 2, "hidden").tap();
  await cell(page, 3, 4).tap();
  for (const col of [1, 2, 3, 4, 5]) await cell(page, 4, col).tap();
  await terminal.expect(/^Winner is: Arya, who cleared/);
  await result(page).getByText("You win").waitFor();
  await cell(wall, 3, 1, "mine").waitFor();
  await inspect("race-result", page, wall);
});

test("a race's replay draws the best-placed racer's field, a move at a time", async () => {
  const server = await startField(2, LAYOUT, "--game race");
  const terminal = await startTerminal(server, "Jon");
  const page = await join(server.url, "Arya");
  await button(page, "Hint").tap();
  await prompted(page, "is safe");
  await cell(page, 3, 2).tap();
  await cell(page, 3, 4).tap();
  await cell(page, 3, 4, "2").waitFor();
  terminal.type("step 4 1");
  terminal.type("step 3 1");
  await web.logged(page, "Jon stepped on a mine");
  await cell(page, 3, 5).tap();
  await result(page).getByText("You win").waitFor();

  await button(page, "Records").tap();
  await button(page, "Replay game 1").tap();
  const replay = page.getByRole("dialog");
  const next = async (words) => {
    await button(page, "Next move").tap();
    await replay.locator(".caption").getByText(words).waitFor();
  };
  const progress = (name) => replay.getByRole("progressbar", { name }).getAttribute("value");
  await cell(replay, 2, 1, "hidden").waitFor();
  await next("Arya opened 10 cells");
  await replay.getByText("Arya's field").waitFor();
  await next("Jon opened 10 cells");
  await next("Arya opened 1 cell at row 3, column 2");
  await cell(replay, 3, 2, "2").waitFor();
  await cell(replay, 3, 4, "hidden").waitFor();
  await next("Arya opened 1 cell at row 3, column 4");
  await next("Jon opened 1 cell");
  await cell(replay, 4, 1, "hidden").waitFor();
  assert.deepEqual([await progress("Arya"), await progress("Jon")], ["12", "11"]);
  await inspect("race-replay", page);
  await button(page, "Previous move").tap();
  await button(page, "Previous move").tap();
  await cell(replay, 3, 4, "hidden").waitFor();
  await button(page, "To the end").tap();
  await replay.getByText("Arya wins").waitFor();
  await cell(replay, 3, 5, "exploded").waitFor();
  await inspect("race-replay-end", page);
});

test("the last racer sees a countdown, and so does the one who is out", async () => {
  const server = await startField(2, LAYOUT, "--game race --turn-time 5m");
  const [out, last] = [await join(server.url, "Arya"), await join(server.url, "Sam")];
  await cell(out, 3, 1).tap();
  await prompted(out, "You hit a mine at row 3, column 1");
  await prompted(out, /Sam must move within \d+:\d\d/);
  await prompted(last, /Move within \d+:\d\d, or you are out/);
  await inspect("race-countdown", last);
});

test("255 by 255: the field scrolls, and a step sends and redraws one cell", async () => {
  const server = await startField(1, striped(255, 255));
  const page = await web.open(server.url);
  let received = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      received += payload.length;
    }),
  );
  await web.enter(page, "Arya");
  await cell(page, 1, 1, "hidden").waitFor();
  await scrollTo(page, 1e5, 1e5);
  await cell(page, 255, 254).tap();
  await cell(page, 255, 254, "3").waitFor();
  assert.ok((await page.getByRole("gridcell").count()) < 1000);

  await page.getByRole("grid").evaluate((grid) => {
    window.touched = new Set();
    // Rows are put together again whenever the view changes size, which paints no cell.
    const note = (records) =>
      records.map(
        ({ target }) =>
          target.role === "gridcell" && window.touched.add(target.ariaLabel.split(":")[0]),
      );
    new MutationObserver(note).observe(grid, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-tile"],
    });
  });
  received = 0;
  await cell(page, 255, 255).tap();
  await cell(page, 255, 255, "2").waitFor();
  const touched = await page.evaluate(() => [...window.touched].sort());
  assert.deepEqual(touched, ["Row 255, column 255"]);
  assert.ok(received < 200, `${received} bytes`);

  await page.reload();
  await cell(page, 255, 255, "2").waitFor();
});
