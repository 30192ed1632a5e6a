// Classic and sets, between phones, terminals and a projector.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "../browser.js";
import { button, DESKTOP, inspect, join, logged, passable, prompted, result } from "../browser.js";
import { startServer, startTerminal } from "../programs.js";
import * as games from "./helpers.js";
import { hand, namesOf } from "./helpers.js";

afterEach(web.tidy);
after(web.closeBrowser);

const PIPS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN".split(" ");
const SIGNS = { CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥", SPADES: "♠" };

const short = (rank, suit) =>
  `${PIPS.includes(rank) ? PIPS.indexOf(rank) + 2 : rank[0]}${SIGNS[suit]}`;

const switchesOn = async (page) => {
  const lines = (await page.getByRole("log").innerText()).replaceAll("\ufe0e", "").split("\n");
  return lines.filter((line) => line.includes(" passed "));
};

const passFirstCard = async (terminal) => {
  const [, card] = await terminal.expect(/^Your hand: (\S+)/);
  await terminal.expect(/^Your turn/);
  terminal.type(`pass ${card}`);
};

test("classic: both read the same game, the page claims no check, and a replay draws it", async () => {
  const server = await startServer("--rounds 2");
  const page = await join(server.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  await button(page, "Start").tap();
  const [, winner, points] = await terminal.expect(/^Winner is: (\w+) with (\d+) points/);
  await terminal.expect(/^Deal verified/);
  assert.match(
    await result(page).getByRole("listitem").first().innerText(),
    RegExp(`${winner}\\s+(you\\s+)?${points} points`),
  );
  assert.equal(await result(page).getByRole("img").count(), 52);
  const told = terminal.lines.flatMap((line) => {
    const [, from, rank, suit] = line.match(/^switch from (\w+): card \((\w+),(\w+)\)/) ?? [];
    if (!from) return [];
    const card = short(rank, suit);
    return from === "Jon" ? `Jon passed ${card} to you` : `You passed ${card} to Jon`;
  });
  assert.equal(told.length, 4);
  assert.deepEqual(await switchesOn(page), told);
  assert.doesNotMatch(await page.getByRole("log").innerText(), /verified/i);

  await button(page, "Start again").tap();
  await terminal.expect(/^Winner is/);
  await web.settled(page);
  await button(page, "Records").tap();
  await button(page, "Replay game 1").tap();
  await page.reload();
  await button(page, "Next move").tap();
  await button(page, "Next move").tap();
  const replay = page.getByRole("dialog");
  await replay.locator(".crossing .card").waitFor();
  assert.deepEqual(await replay.locator(".crossing .who").allInnerTexts(), ["Arya", "Jon"]);
  await button(page, "To the end").tap();
  await replay.getByText(`${winner} wins`).waitFor();
});

test("sets: a tap or a key passes a card, which flies unless motion is reduced", async () => {
  const server = await startServer("--game sets --players 3 --rounds 2 --turn-time 5m");
  const phone = await join(server.url, "Arya");
  const desktop = await join(server.url, "Sam", { ...DESKTOP, reducedMotion: "reduce" });
  await Promise.all([phone, desktop].map(games.countFlights));
  const terminal = await startTerminal(server, "Jon");

  await passable(phone).first().waitFor();
  assert.match(await phone.getByRole("timer").innerText(), /^\d+\s+seconds/);
  const tapped = (await namesOf(hand(phone)))[5];
  await button(phone, tapped).tap();
  await passable(desktop).first().waitFor();
  await desktop.keyboard.press("ArrowRight");
  const keyed = (await namesOf(hand(desktop)))[1];
  await desktop.keyboard.press("Enter");
  await prompted(phone, "Waiting for Jon");
  await inspect("sets", phone, desktop);
  await passFirstCard(terminal);
  const inLog = (card) => card.toUpperCase().replace(" OF ", ",");
  await terminal.expect(RegExp(`^switch from Arya: card \\(${inLog(tapped)}\\), switch to Sam`));
  await terminal.expect(RegExp(`^switch from Sam: card \\(${inLog(keyed)}\\)`));

  await Promise.all([phone, desktop].map((page) => prompted(page, "Round 2 of 2")));
  await passable(desktop).first().waitFor();
  assert.ok(await button(desktop, tapped).isDisabled(), "the card just received cannot go on");
  assert.equal(await button(phone, tapped).count(), 0);
  assert.ok(await desktop.evaluate(() => document.activeElement.matches(".hand button")));
  assert.equal(await phone.evaluate(() => window.flights), 3);
  assert.equal(await desktop.evaluate(() => window.flights), 0);
});

test("a double tap, or a held key, passes one card, and the result shows the sets", async () => {
  const server = await startServer("--game sets --players 2 --rounds 3 --turn-time 5m --seed 1");
  const page = await join(server.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  const chooseLast = async (round, gesture) => {
    await passFirstCard(terminal);
    await prompted(page, `Round ${round} of 3`);
    await page.getByRole("img", { name: "has chosen" }).waitFor();
    await passable(page).first().waitFor();
    await gesture();
  };
  await chooseLast(1, () =>
    web.doubleTap(passable(page).nth(3), () => prompted(page, "Round 2 of")),
  );
  await chooseLast(2, async () => {
    await passable(page).first().focus();
    await page.keyboard.down("Enter");
    await prompted(page, "Round 3 of 3");
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
  });
  await chooseLast(3, () => web.doubleTap(passable(page).last(), () => result(page).waitFor()));

  const sum = await result(page).getByText("in cards").first().innerText();
  assert.match(sum, /^\d+ in cards( \+ \d+ for (two|three|four) \w+s)+$/);
  const [, points] = await terminal.expect(/^Winner is: \w+ with (\d+) points/);
  assert.equal(
    sum.match(/\d+/g).reduce((total, part) => total + Number(part), 0),
    Number(points),
  );
  await inspect("sets-result", page);
});

test("a tap shows at once, names its round, and is refused if that has passed", async () => {
  const server = await startServer("--game sets --players 2 --rounds 999 --turn-time 2s --pace 1s");
  const link = await web.relay(server);
  const page = await join(link.url, "Arya");
  const terminal = await startTerminal(server, "Jon");
  await passable(page).first().waitFor();
  link.cut();
  await passable(page).first().tap();
  await page.locator(".hand .chosen").waitFor();
  assert.equal(await passable(page).count(), 0);
  const [, round] = (await page.getByRole("log").innerText()).match(/.*Round (\d+) of/s);
  await terminal.expect(RegExp(`^-Starting ROUND ${Number(round) + 1}-`));
  link.mend();
  await page.getByText(`too late for round ${round}`).first().waitFor();
});

test("a card that is passed for the player is named, with the reason and a way back", async () => {
  const server = await startServer(
    "--game sets --players 2 --rounds 999 --turn-time 1s --pace 200ms",
  );
  const page = await join(server.url, "Arya");
  await button(page, "Add a bot").tap();
  await prompted(page, /, so \S+ was passed for you/);
  await button(page, "I am back").waitFor();
  await page.getByRole("timer").waitFor({ state: "hidden" });
});

for (const [screen, device] of Object.entries({ sideways: web.SIDEWAYS, low: games.LOW_PHONE })) {
  test(`a finger can pick any of 26 cards on a ${screen} phone`, async () => {
    const server = await startServer("--game sets --players 2 --turn-time 5m");
    const page = await join(server.url, "Arya", device);
    await startTerminal(server, "Jon");
    await passable(page).nth(25).waitFor();
    await games.assertReachable(hand(page));
    await inspect(`sets-${screen}`, page);
  });
}

test("the largest circles: a projector names the giver and the receiver among 52", async () => {
  const server = await startServer("--players 52 --pace 300ms --rounds 99");
  const owner = await startTerminal(server, "Wolfeschlegelsteinhausenberger");
  const phone = await join(server.url, "Arya");
  const wall = await join(`${server.url}#table=1`, "Wall", web.PROJECTOR, "Watch");
  for (let bots = 0; bots < 50; bots++) owner.type("bot");
  await owner.expect(/^switch from Arya/);
  owner.type("pause");
  await Promise.all([phone, wall].map((page) => prompted(page, "Paused")));
  const [, giver, taker] = (await switchesOn(wall)).pop().match(/^(.+) passed \S+ to (.+)$/);
  assert.deepEqual(await wall.locator(".crossing .who").allInnerTexts(), [giver, taker]);
  const plates = await wall
    .locator(".plate")
    .evaluateAll((all) => all.map((plate) => plate.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.equal(plates.length, 52);
  assert.ok(plates.every((a) => plates.every((b) => a === b || !overlap(a, b))));
  await inspect("classic-52", phone, wall);
});

test("thirteen play sets on a phone", async () => {
  const server = await startServer("--game sets --players 13 --turn-time 5m");
  const owner = await startTerminal(server, "Jon");
  const page = await join(server.url, "Arya");
  for (let bots = 0; bots < 11; bots++) owner.type("bot");
  await passFirstCard(owner);
  await passable(page).first().tap();
  await logged(page, "Round 2 of");
  assert.equal(
    await page.getByRole("list", { name: "Players" }).getByRole("img", { name: " of " }).count(),
    13,
  );
  await inspect("sets-13", page);
});
