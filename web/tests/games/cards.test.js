// Card games between a phone and a terminal, the lobby, and the owner's controls.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, join, logged, PHONE, passable, say } from "./browser.js";
import { startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

const logLines = async (page) => (await page.getByRole("log").innerText()).split("\n");
const shared = (lines) => lines.filter((line) => /^(-Starting|switch from|Winner is)/.test(line));

const countFlights = (page) =>
  page.evaluate(() => {
    const { animate } = Element.prototype;
    window.flights = 0;
    Element.prototype.animate = function (...args) {
      window.flights++;
      return animate.apply(this, args);
    };
  });

test("classic: both read the same game, the page claims no check, and a rematch follows", async () => {
  const server = await startServer("--rounds 2");
  const page = await join(server.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  await button(page, "Start").tap();
  const [, winner, points] = await terminal.expect(/^Winner is: (\w+) with (\d+) points/);
  await terminal.expect(/^Deal verified/);
  await logged(page, "Winner is");
  const lines = await logLines(page);
  assert.equal(shared(lines).length, 7);
  assert.deepEqual(shared(lines), shared(terminal.lines));
  assert.doesNotMatch(lines.join(), /verified/i);
  const result = page.getByRole("region", { name: "Result" });
  assert.match(
    await result.getByRole("listitem").first().innerText(),
    RegExp(`${winner}\\s+${points} points`),
  );
  assert.equal(await result.getByRole("img").count(), 52);

  await button(page, "Start again").tap();
  await terminal.expect(/^Wins so far/);
  await button(page, "Records").tap();
  await button(page, "Replay game 1").tap();
  await page.getByRole("dialog").getByText(`Winner is: ${winner} with ${points} points`).waitFor();
});

test("sets: a tap or a key passes a card, which flies unless motion is reduced", async () => {
  const server = await startServer("--game sets --players 3 --rounds 2 --pace 50ms");
  const phone = await join(server.url, "Arya");
  const desktop = await join(server.url, "Sam", { ...DESKTOP, reducedMotion: "reduce" });
  await Promise.all([phone, desktop].map(countFlights));
  const terminal = await startTerminal(server, "Jon");
  const passFirstCard = async () => {
    const [, card] = await terminal.expect(/^Your hand: (\S+)/);
    await terminal.expect(/^Your turn/);
    terminal.type(`pass ${card}`);
  };

  await passable(phone).first().waitFor();
  assert.match(await phone.getByRole("timer").innerText(), /^\d+\s+seconds/);
  const name = (await web.handOf(phone))[5];
  await button(phone, name).tap();
  await passable(desktop).first().focus();
  await desktop.keyboard.press("ArrowRight");
  const keyed = (await web.handOf(desktop))[1];
  await desktop.keyboard.press("Enter");
  await passFirstCard();
  const inLog = (card) => card.toUpperCase().replace(" OF ", ",");
  await terminal.expect(RegExp(`^switch from Arya: card \\(${inLog(name)}\\), switch to Sam`));
  await terminal.expect(RegExp(`^switch from Sam: card \\(${inLog(keyed)}\\)`));

  await Promise.all([phone, desktop].map((page) => logged(page, "ROUND 2")));
  assert.ok(await button(desktop, name).isDisabled(), "the card just received cannot go on");
  assert.equal(await button(phone, name).count(), 0);
  assert.ok(await desktop.evaluate(() => document.activeElement.matches("#hand button")));
  assert.equal(await phone.evaluate(() => window.flights), 3);
  assert.equal(await desktop.evaluate(() => window.flights), 0);
});

test("a player who has missed two turns is waited for again after one tap", async () => {
  const server = await startServer(
    "--game sets --players 2 --rounds 999 --turn-time 1s --pace 50ms",
  );
  const page = await join(server.url, "Arya");
  await button(page, "Add a bot").tap();
  await button(page, "I am back").tap();
  // Only a player who is waited for can be given up on a second time.
  await page.getByRole("log").getByText("Arya has missed two turns").nth(1).waitFor();
});

test("markup in names and chat stays text, and a bad name is told the rule", async () => {
  const server = await startServer("--rounds 1");
  const [name, chat] = ["<img src=x id=in>", '<b id="in">&amp;</b><script>1</script>'];
  const terminal = await startTerminal(server, "<i id=in>Jon</i>");
  const page = await web.open(server.url);
  for (const [typed, rule] of [
    ["  ", "at least one letter"],
    ["<I ID=IN>JON</I>", "is taken"],
  ]) {
    await web.enter(page, typed);
    await page.getByRole("alert").getByText(rule).waitFor();
  }
  await web.enter(page, name);
  await terminal.expect(/sits in seat 2/);
  await say(page, chat);
  assert.equal((await terminal.expect(/^<<img.*/))[0], `<${name}> ${chat}`);
  terminal.type(`say ${chat}`);
  terminal.type("start");
  await logged(page, "Winner is");
  assert.ok((await logLines(page)).includes(`<<i id=in>Jon</i>> ${chat}`));
  await button(page, "Records").tap();
  await button(page, "Replay game 1").waitFor();
  assert.equal(await page.locator("#in").count(), 0);
});

test("an owner opens a private table, invites by link, and runs it", async () => {
  const server = await startServer("--turn-time 5m");
  const owner = await join(server.url, "Arya", DESKTOP, "Browse tables");
  await owner.getByLabel("Rounds").fill("3");
  await owner.getByLabel("Private").check();
  await button(owner, "Create table").click();
  await logged(owner, "(sets, 3 rounds)");
  await button(owner, "Invite").first().click();
  const link = await owner.getByLabel("Link to this table").inputValue();
  assert.match(link, /#table=[A-Z]{8}$/);
  await owner.keyboard.press("Escape");

  const guest = await join(link, "Sam", PHONE);
  await logged(guest, "You are in seat 2 at table 1");
  assert.equal(await button(guest, "Start").count(), 0);
  const watcher = await join(link, "Gilly", PHONE, "Watch");
  await button(owner, "Add a bot").click();
  await logged(owner, "(bot) sits in seat 3");
  await button(owner, "Start").click();
  await logged(watcher, "ROUND 1");
  assert.deepEqual(await web.handOf(watcher), []);

  await button(owner, "Table").click();
  const controls = owner.getByRole("dialog");
  for (const [label, notice] of [
    ["Pause", "is paused"],
    ["Resume", "no longer paused"],
    ["Lock", "is locked"],
  ]) {
    await button(controls, label).click();
    await logged(guest, notice);
  }
  await button(controls, "Unlock").waitFor();
  await controls.getByLabel("Watcher").fill("gilly");
  await button(controls, "Give").click();
  await watcher.locator("#hand button").first().waitFor();
  await button(controls, "Kick Gilly").waitFor();
  await button(controls, "Kick Sam").click();
  await guest.getByRole("alert").getByText("you were kicked").waitFor();
  owner.once("dialog", (question) => question.accept());
  await button(controls, "Leave table").click();
  await button(owner, "Quit").click();
  await button(owner, "Browse tables").waitFor();
});
