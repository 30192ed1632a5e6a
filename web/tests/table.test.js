// An evening at a table: the lobby, the owner's controls, results, standings, chat and records.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { button, DESKTOP, join, logged, PHONE, passable, prompted, say } from "./browser.js";
import { startServer, startTerminal } from "./programs.js";
import { greet } from "./socket.js";

afterEach(web.tidy);
after(web.closeBrowser);

const region = (page, name) => page.getByRole("region", { name, exact: true });

test("a group changes game in place, sees who is ready, and keeps one score", async () => {
  const server = await startServer("--rounds 1 --turn-time 5m");
  const owner = await join(server.url, "Arya");
  const guest = await join(server.url, "Sam");
  await button(owner, "Start").tap();
  await region(guest, "Standings").getByRole("listitem").nth(1).waitFor();
  assert.match(await region(guest, "Result").locator("[aria-current]").innerText(), /^[12].*Sam/s);

  await owner.getByLabel("Game", { exact: true }).selectOption("Sets");
  await logged(guest, "Next game: Sets");
  await button(guest, "Play again").tap();
  await prompted(owner, "Ready: Sam");
  await button(owner, "Start").tap();
  await passable(owner).first().tap();
  const late = await join(server.url, "Gilly");
  await prompted(late, "You play in the next game");
  await passable(guest).first().tap();
  await region(late, "Standings").getByText("in 2").nth(1).waitFor();

  await button(owner, "Options").tap();
  await owner.getByLabel("Seats").last().fill("2");
  await button(owner, "Play this next").tap();
  await prompted(guest, /next game is full|Waiting for Arya/);
  await button(owner, "Table").tap();
  await button(owner, "Reset standings").tap();
  await web.confirm(owner, "Reset standings");
  await region(guest, "Standings").waitFor({ state: "detached" });
});

test("a result opens at its heading, with every place and the player's own", async () => {
  const server = await startServer("--rounds 0");
  const page = await join(server.url, "Arya");
  for (let seat = 1; seat < 13; seat++) await greet(server.url, `Player ${seat}`);
  await button(page, "Start").tap();
  const rows = region(page, "Result").getByRole("listitem");
  await rows.last().scrollIntoViewIfNeeded();
  await page.locator("#between").evaluate((felt) => felt.scrollTo(0, felt.scrollHeight));
  await button(page, "Start again").tap();
  await region(page, "Standings").getByText("in 2").first().waitFor();
  assert.equal(await page.locator("#between").evaluate((felt) => felt.scrollTop), 0);
  const places = (await rows.allInnerTexts()).map((row) => Number.parseInt(row, 10));
  assert.deepEqual(places, [...Array(14).keys()].slice(1));
  assert.match(await region(page, "Result").innerText(), /You win!|You came \d+(nd|rd|th) of 13/);
});

test("a player who has missed two turns is told, and is waited for again after one tap", async () => {
  const server = await startServer(
    "--game sets --players 2 --rounds 999 --turn-time 1s --pace 50ms",
  );
  const page = await join(server.url, "Arya");
  await button(page, "Add a bot").tap();
  await prompted(page, "The table plays for you");
  await button(page, "I am back").tap();
  // Only a player who is waited for can be given up on a second time.
  await page.getByRole("log").getByText("You have missed two turns").nth(1).waitFor();
});

test("chat stays in view while moves go by, and is marked unread", async () => {
  const server = await startServer("--rounds 20");
  const terminal = await startTerminal(server, "Jon");
  const page = await join(server.url, "Arya");
  terminal.type("say look at this");
  const message = page.getByRole("log").getByText("look at this");
  await page.clock.install();
  await message.waitFor();
  terminal.type("start");
  await region(page, "Result").waitFor();
  const [line, log] = [await message.boundingBox(), await page.getByRole("log").boundingBox()];
  assert.ok(line.y >= log.y && line.y + line.height <= log.y + log.height);
  await page.locator("[data-unread='1']").tap();
  await page.locator("[data-unread='']").waitFor();
});

test("mistakes are worded for the page, and commands work after a slash", async () => {
  const server = await startServer("--game sets");
  const page = await join(server.url, "Arya");
  await button(page, "Start").tap();
  await web.alerted(page, "Sets is for 2 to 13 players. Invite somebody, or add a bot.");
  await say(page, "/who");
  await logged(page, "Arya: at table 1");
  await say(page, "/help");
  await logged(page, "the table's running score");
  await say(page, "/stard");
  await web.alerted(page, "start");
  await say(page, "/rules shed");
  await page.locator("details[open]").getByText("Shed", { exact: true }).waitFor();
});

test("a long list says how to get its next page", async () => {
  const server = await startServer();
  for (let guest = 10; guest < 40; guest++)
    await greet(server.url, `Guest ${guest}`, { is: "Lobby" });
  const page = await join(server.url, "Zed");
  await say(page, "/who");
  await logged(page, "For more: /who Zed");
});

test("markup in names and chat stays text, and a bad name is told the rule", async () => {
  const server = await startServer("--rounds 1");
  const [name, chat] = ["<img src=x id=in>", '<b id="in">&amp;</b><script>1</script>'];
  const terminal = await startTerminal(server, "<i id=in>Jon</i>");
  const page = await web.open(server.url);
  for (const [typed, rule] of [
    ["  ", "at least one"],
    ["<I ID=IN>JON</I>", "is taken"],
  ]) {
    await web.enter(page, typed);
    await web.alerted(page, rule);
  }
  await web.enter(page, name);
  await terminal.expect(/sits in seat 2/);
  await say(page, chat);
  assert.equal((await terminal.expect(/^<<img.*/))[0], `<${name}> ${chat}`);
  terminal.type(`say ${chat}`);
  terminal.type("start");
  await region(page, "Result").waitFor();
  await logged(page, `<i id=in>Jon</i> ${chat}`);
  await button(page, "Records").tap();
  await button(page, "Replay game 1").waitFor();
  assert.equal(await page.locator("#in").count(), 0);
});

test("an owner opens a private table, invites by link, and runs it", async () => {
  const server = await startServer("--turn-time 5m");
  const owner = await join(server.url, "Arya", DESKTOP, "Browse tables");
  await owner.getByText("Sets", { exact: true }).click();
  await owner.getByLabel("Rounds").fill("3");
  await owner.getByLabel("Private").check();
  await button(owner, "Create table").click();
  await owner.getByRole("heading", { name: "Table 1 Sets, 3 rounds" }).waitFor();
  await button(owner, "Invite").click();
  const link = await owner.getByLabel("Link to this table").inputValue();
  assert.match(link, /#table=[A-Z]{8}$/);
  assert.equal(await owner.getByRole("img", { name: "QR code" }).count(), 0, "not for loopback");
  await owner.keyboard.press("Escape");

  const guest = await join(link, "Sam", PHONE);
  await prompted(guest, "Waiting for Arya");
  assert.equal(await button(guest, "Start").count(), 0);
  const watcher = await join(link, "Gilly", PHONE, "Watch");
  await logged(owner, "Gilly is watching");
  await button(owner, "Add a bot").click();
  await logged(owner, "(bot) sits");
  await button(owner, "Start").click();
  await logged(watcher, "Round 1");
  assert.deepEqual(await web.handOf(watcher), []);

  await passable(owner).first().waitFor();
  await button(owner, "Table").click();
  const controls = owner.getByRole("dialog");
  for (const [label, notice] of [
    ["Pause", "is paused"],
    ["Resume", "goes on"],
    ["Lock", "is locked"],
  ]) {
    await button(controls, label).click();
    await logged(guest, notice);
  }
  await button(controls, "Give").click();
  await web.confirm(owner, "Give");
  await watcher.locator("#scene .hand button").first().waitFor();
  await button(controls, "Leave table").click();
  await web.confirm(owner, "Leave table");
  await button(owner, "Quit").click();
  await button(owner, "Browse tables").waitFor();
});

test("a player finds their own game and rank, and steps through its replay", async () => {
  const server = await startServer("--game sets --players 2 --rounds 1 --turn-time 5m");
  const bystander = await startTerminal(server, "Edd");
  bystander.type("game classic");
  bystander.type("bot");
  await bystander.expect(/^Winner is/);
  const page = await join(server.url, "Arya", PHONE, "Browse tables");
  await say(page, "/new sets seats 2");
  await prompted(page, "Waiting for players");
  const terminal = await startTerminal(server, "Jon", "--table", "2");
  terminal.type(`pass ${(await terminal.expect(/^Your hand: (\S+)/))[1]}`);
  await passable(page).first().tap();
  const [, winner] = await terminal.expect(/^Winner is: (\w+)/);

  await button(page, "Records").tap();
  await button(page, "Replay game 1").waitFor();
  await button(page, "Mine").tap();
  const sheet = page.getByRole("dialog");
  await sheet.getByText(`your place: ${winner === "Arya" ? 1 : 2}`).waitFor();
  await sheet.getByText("Ratings in Sets").waitFor();
  assert.equal(await sheet.getByRole("listitem").count(), 2);

  await button(page, "Replay game 2").tap();
  await button(page, "To the end").tap();
  await sheet.getByRole("heading", { name: `${winner} wins` }).waitFor();
  await button(page, "Previous move").tap();
  await sheet.getByRole("status").getByText("passed").waitFor();
  await sheet.locator(".scene").getByRole("img", { name: / of / }).first().waitFor();
  await button(page, "Play").tap();
  await sheet.getByRole("heading", { name: `${winner} wins` }).waitFor();
});
