// Visits every screen of the shell: axe must find nothing, and nothing may stick out.
// With SHOTS=FOLDER it also saves a picture of each, light and dark.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, inspect, join, logged, PHONE, passable, result, say } from "./browser.js";
import { layoutFile, startServer, startTerminal } from "./programs.js";
import { greet, messageWith } from "./socket.js";

afterEach(web.tidy);
after(web.closeBrowser);

const inspectSheet = async (label, waitFor, page) => {
  await button(page.getByRole("navigation"), label).click();
  await page.getByRole("dialog").getByText(waitFor).first().waitFor();
  await inspect(label.toLowerCase(), page);
  await button(page, "Close").click();
};

/** Those of `locator` that are not wholly within the window, or are covered. */
const outOfView = (locator) =>
  locator.evaluateAll((nodes) => {
    const shows = (node, x, y) => node.contains(document.elementFromPoint(x, y));
    const isInView = (node) => {
      const { left, top, bottom, width } = node.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => shows(node, left + width / 2, y));
    };
    return nodes.filter((node) => !isInView(node)).map((node) => node.textContent);
  });

test("the screens round a game of sets", async () => {
  const server = await startServer("--game sets --rounds 1 --turn-time 5m");
  const url = web.onLan(server);
  const [phone, desktop] = [await web.open(url), await web.open(url, DESKTOP)];
  await inspect("welcome", phone);
  const terminal = await startTerminal(server, "Tyrion");
  terminal.type("new race expert");
  await terminal.expect(/table 2/);
  await web.enter(phone, "Arya", "Browse tables");
  await web.enter(desktop, "Daenerys", "Browse tables");
  await button(desktop, "Join table 2").waitFor();
  await inspect("lobby", phone, desktop);

  await phone.getByText("Sets", { exact: true }).click();
  await button(phone, "Create table").click();
  await button(desktop, "Join table 3").click();
  for (let bots = 0; bots < 2; bots++) await button(phone, "Add a bot").click();
  await say(desktop, "Nobody take my queens");
  await logged(phone, "my queens");
  await inspect("waiting", phone, desktop);
  await inspectSheet("Invite", "Copy", phone);
  await inspectSheet("Table", "Leave table", phone);
  await inspectSheet("Rules", "Fair deals", phone);

  await button(phone, "Start").click();
  await passable(desktop).first().click();
  await inspect("playing", phone, desktop);
  await passable(phone).first().click();
  await phone.getByRole("region", { name: "Standings" }).waitFor();
  await inspect("result", phone, desktop);
  await inspectSheet("Records", "Ratings in Sets", phone);
  await say(phone, "/replay 1");
  await button(phone, "Next move").click();
  await inspect("replay", phone);
});

test("on a low or sideways phone every control is in view", async () => {
  const server = await startServer("--game sets --rounds 1 --turn-time 5m");
  for (const device of [web.SIDEWAYS, { ...PHONE, viewport: { width: 320, height: 480 } }]) {
    const page = await join(server.url, `Arya ${device.viewport.width}`, device, "Browse tables");
    const controls = page.locator("#app").locator("button:not(.hand *), select, input");
    const allInView = async (screen) => {
      await button(page, "Send").click({ trial: true });
      await page.locator(".shield").waitFor({ state: "detached" });
      await inspect(screen, page);
      assert.deepEqual(await outOfView(controls.filter({ visible: true })), [], screen);
    };
    await say(page, "/new sets");
    await button(page, "Add a bot").tap();
    await allInView("low-waiting");
    await button(page, "Start").tap();
    await passable(page).first().waitFor();
    await allInView("low-playing");
    await passable(page).first().focus();
    await page.keyboard.press("Enter");
    await result(page).waitFor();
    await allInView("low-result");
  }
});

test("a projector shows every place of 52, the standings and the QR code", async () => {
  const server = await startServer("--rounds 0");
  const owner = await greet(server.url, "Wolfeschlegelsteinhausenberger");
  const wall = await join(`${web.onLan(server)}#table=1`, "Wall", web.PROJECTOR, "Watch");
  for (let seat = 1; seat < 52; seat++) await greet(server.url, `Player ${seat}`);
  await wall.getByRole("list", { name: "Players" }).getByText("Player 51").waitFor();
  await inspect("crowd", wall);
  owner.request({ is: "Start", after: 0 });
  const standings = wall.getByRole("region", { name: "Standings" }).getByRole("listitem");
  await standings.nth(11).waitFor();
  await inspect("crowd-result", wall);
  assert.equal(await result(wall).getByRole("listitem").count(), 52);
  const code = wall.getByRole("img", { name: "QR code" });
  await code.waitFor();
  for (const part of [result(wall).getByRole("listitem"), standings, code]) {
    assert.deepEqual(await outOfView(part), []);
  }
});

for (const game of ["shed", "sets"]) {
  test(`a projector shows every hand of eight after ${game}`, async () => {
    const server = await startServer(`--game ${game} --seed 1 --pace 0s --turn-time 0.01s`);
    const owner = await greet(server.url, "Wolfeschlegelsteinhausenberger");
    const wall = await join(`${web.onLan(server)}#table=1`, "Wall", web.PROJECTOR, "Watch");
    for (let seat = 1; seat < 8; seat++) owner.request({ is: "Bot", table: null });
    owner.request({ is: "Start", after: 0 });
    const rows = result(wall).getByRole("listitem");
    await rows.nth(7).waitFor();
    await inspect(`${game}-of-eight`, wall);
    assert.deepEqual(await outOfView(rows), []);
  });
}

test("a projector shows the standings and the QR code beside a finished field", async () => {
  const server = await startServer(`--game mines --layout ${layoutFile(["o..", "...", "*.*"])}`);
  const owner = await greet(server.url, "Arya");
  for (let seat = 1; seat < 8; seat++) await greet(server.url, `Player ${seat}`);
  const wall = await join(`${web.onLan(server)}#table=1`, "Wall", web.PROJECTOR, "Watch");
  owner.request({ is: "Start", after: 0 });
  const began = await messageWith(owner, ({ value }) => value?.is === "Began");
  await messageWith(owner, ({ is }) => is === "Turn");
  const action = { is: "mines", value: { is: "Step", value: [2, 1] } };
  owner.request({ is: "Act", game: began.value.value.lineup.key, action });
  const standings = wall.getByRole("region", { name: "Standings" }).getByRole("listitem");
  await standings.nth(7).waitFor();
  await inspect("field-result", wall);
  const code = wall.getByRole("img", { name: "QR code" });
  assert.deepEqual(await outOfView(standings.or(code).or(result(wall).getByRole("listitem"))), []);
});

test("a browser that is too old is told what it needs", async () => {
  const page = await web.open();
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto((await startServer()).url);
  await page.getByText("at least iOS 15.4").waitFor();
  assert.equal(await button(page, "Join").count(), 0);
});
