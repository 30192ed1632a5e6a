// Visits every screen on a phone and a desktop: axe must find nothing, and nothing may stick out.
// With SHOTS=FOLDER it also saves a picture of each, light and dark.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import axe from "axe-core";
import * as web from "./browser.js";
import { button, cell, DESKTOP, join, logged, PHONE, passable, prompted, say } from "./browser.js";
import { startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

const inspect = async (screen, ...pages) => {
  for (const page of pages) {
    const { width } = page.viewportSize();
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      const name = `${screen}-${width}-${colorScheme}`;
      const path = process.env.SHOTS && `${process.env.SHOTS}/${name}.png`;
      if (path) await page.screenshot({ path, animations: "disabled" });
      // Only the colours differ in the dark. axe's preloading would break the page's policy.
      const options = { preload: false, resultTypes: ["violations"] };
      if (colorScheme === "dark") options.runOnly = ["color-contrast"];
      const found = await page.evaluate(async (options) => {
        const { violations } = await window.axe.run(options);
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      }, options);
      assert.deepEqual(found, [], name);
    }
    const overflow = await page.evaluate(() =>
      [...document.querySelectorAll("html, main, #sheet-body")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    );
    assert.equal(Math.max(...overflow), 0, `${screen} at ${width}`);
  }
};

const inspectSheet = async (screen, label, waitFor, ...pages) => {
  for (const page of pages) {
    await page.getByRole("navigation").getByRole("button", { name: label }).click();
    await page.getByRole("dialog").getByText(waitFor).first().waitFor();
    await page.waitForFunction(() => [...document.images].every((image) => image.complete));
    await inspect(screen, page);
    await page.keyboard.press("Escape");
  }
};

test("the screens round a game of sets", async () => {
  const server = await startServer("--game sets --rounds 2 --turn-time 5m");
  const [phone, desktop] = [await web.open(server.url), await web.open(server.url, DESKTOP)];
  await inspect("welcome", phone, desktop);
  const terminal = await startTerminal(server, "Tyrion");
  terminal.type("new race expert");
  await terminal.expect(/table 2/);
  await web.enter(phone, "Arya", "Browse tables");
  await web.enter(desktop, "Daenerys", "Browse tables");
  await button(desktop, "Join table 2").waitFor();
  await inspect("lobby", phone, desktop);

  await button(phone, "Create table").click();
  await button(desktop, "Join table 3").click();
  for (let bots = 0; bots < 3; bots++) await button(phone, "Add a bot").click();
  await say(desktop, "Nobody take my queens");
  await logged(phone, "my queens");
  await inspect("waiting", phone, desktop);
  await inspectSheet("invite", "Invite", "Copy", phone, desktop);
  await inspectSheet("controls", "Table", "Leave table", phone, desktop);
  await inspectSheet("rules", "Rules", "Fair deals", phone, desktop);
  const projector = await join(
    `${server.url}#table=3`,
    "Wall",
    { viewport: { width: 1920, height: 1080 } },
    "Watch",
  );
  await inspect("waiting", projector);

  await button(phone, "Start").click();
  for (const page of [phone, desktop]) await passable(page).first().click();
  await logged(desktop, "ROUND 2");
  await passable(desktop).first().click();
  await prompted(desktop, "Waiting for");
  await inspect("sets", phone, desktop, projector);
  await passable(phone).first().click();
  await logged(phone, "Winner is");
  await inspect("result", phone, desktop, projector);
  await inspectSheet("records", "Records", "Ratings in sets", phone, desktop);
  await say(phone, "/replay 1");
  await phone.getByRole("dialog").getByText("Winner is").waitFor();
  await inspect("replay", phone);
});

test("the smallest and the largest circles", async () => {
  const server = await startServer("--turn-time 5m --seed 3 --pace 200ms --rounds 99");
  const page = await join(server.url, "Wolfeschlegelsteinhausenberger", PHONE);
  for (const [game, seats] of [
    ["sets", 2],
    ["sets", 13],
    ["classic", 52],
  ]) {
    await say(page, `/new ${game} seats ${seats}`);
    await prompted(page, `Waiting for players: 1 of ${seats}`);
    await page.evaluate(async (bots) => {
      const { send } = await import("./link.js");
      for (let bot = 0; bot < bots; bot++) send("bot");
    }, seats - 1);
    if (game === "sets") await passable(page).first().click();
    await prompted(page, game === "sets" ? "Round 2 of" : /Round \d+ of/);
    if (game === "classic") {
      await say(page, "/pause");
      await prompted(page, "Paused");
    }
    await inspect(`seats-${seats}`, page);
    await say(page, "/leave");
  }
});

test("the screens of Minesweeper", async () => {
  const server = await startServer("--game mines --seed 5 --pace 2s");
  const [phone, desktop] = [await join(server.url, "Arya"), await join(server.url, "Sam", DESKTOP)];
  await logged(phone, "Sam sits in seat 2");
  await button(phone, "Start").click();
  await button(phone, "Hint").click();
  await logged(phone, "Hint:");
  const hint = await phone.getByRole("log").getByText("Hint:").innerText();
  const labels = await phone
    .locator("[data-place]")
    .evaluateAll((cells) => cells.map(({ dataset }) => dataset.place));
  assert.deepEqual(new Set(labels), new Set(hint.match(/\d+ \d+/g)));
  await inspect("mines", phone, desktop);
  while (!(await button(phone, "Start again").isVisible())) {
    const hidden = phone.getByRole("gridcell", { name: "hidden" }).last();
    const [row, col] = (await hidden.getAttribute("aria-label")).match(/\d+/g);
    await hidden.tap();
    await cell(phone, row, col, "hidden").waitFor({ state: "detached" });
  }
  await inspect("mines-over", phone, desktop);

  await say(phone, "/new race intermediate");
  await button(phone, "Add a bot").click();
  await logged(phone, "(bot) sits in seat 2");
  await say(desktop, "/join 2");
  await logged(phone, "Sam sits in seat 3");
  const watcher = await join(`${server.url}#table=2`, "Wall", DESKTOP, "Watch");
  await button(phone, "Start").click();
  await watcher.getByRole("progressbar").first().waitFor();
  await inspect("race", phone, desktop);
  await inspect("race-watched", watcher);
});
