// Shed, played from the screen alone, against terminals and with stacked decks.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import * as web from "../browser.js";
import { button, DESKTOP, inspect, join, logged, passable, prompted, result } from "../browser.js";
import { startServer, startTerminal } from "../programs.js";
import * as games from "./helpers.js";
import { hand, namesOf } from "./helpers.js";

afterEach(web.tidy);
after(web.closeBrowser);

const startShed = (hands, next, timing = "--turn-time 5m") =>
  startServer(
    `--game shed --players ${hands.length} ${timing} --deck ${games.stackedDeck(hands, next)}`,
  );

const move = async (terminal, line) => {
  await terminal.expect(/^Your turn/);
  terminal.type(line);
};

/** A banner goes by itself, so the page keeps a list of them. */
const collectNews = (page) =>
  page.locator(".news").evaluate((news) => {
    window.news = [];
    const keep = (records) =>
      records
        .flatMap(({ addedNodes }) => [...addedNodes])
        .map((it) => window.news.push(it.textContent));
    new MutationObserver(keep).observe(news, { childList: true });
  });

const announced = (page, text) =>
  page.waitForFunction((text) => window.news.some((banner) => banner.includes(text)), text);

const top = (page, name) => page.getByRole("group", { name: "Pile" }).getByRole("img", { name });

test("a newcomer is shown what may be played, calls a suit, draws a debt and wins", async () => {
  const server = await startShed(["5H 8H AS 9C KC 4C 3C", "2H 7C 6C 10C QC 4D 5D"], "7H 3D 9D");
  const page = await join(server.url, "Arya");
  await games.countFlights(page);
  const jon = await startTerminal(server, "Jon");

  await prompted(page, "Your turn: play a heart or a seven");
  await prompted(page, "The first with no cards wins");
  await passable(page).first().waitFor();
  assert.deepEqual(await namesOf(passable(page)), [
    "Ace of spades",
    "Five of hearts",
    "Eight of hearts",
  ]);
  assert.equal(await button(page, "Eight of hearts").getAttribute("title"), "skips Jon");
  await inspect("shed", page);
  await web.doubleTap(button(page, "Eight of hearts"));
  await logged(page, "Jon is skipped");
  await button(page, "Five of hearts").tap();
  await top(page, "Five of hearts").waitFor();
  assert.ok(await button(page, "Draw").isDisabled());

  await move(jon, "play 2H");
  await prompted(page, "Your turn: draw 2");
  await inspect("shed-owed", page);
  assert.equal(await passable(page).count(), 0);
  await web.doubleTap(button(page, "Draw 2"));
  await button(page, "Nine of diamonds").waitFor();
  assert.equal(await hand(page).count(), 7);
  assert.equal(await page.evaluate(() => window.flights), 5);

  await move(jon, "draw");
  await web.doubleTap(button(page, "Ace of spades"));
  await inspect("shed-call", page);
  await button(page, "Cancel").tap();
  await button(page, "Ace of spades").tap();
  await button(page, "Diamonds").tap();
  await logged(page, "You call diamonds");
  await move(jon, "play 4D");
  for (const card of [
    "Three of diamonds",
    "Nine of diamonds",
    "Nine of clubs",
    "King of clubs",
    "Four of clubs",
  ]) {
    await button(page, card).tap();
    await move(jon, "draw");
  }
  await logged(page, "You have one card left");
  await button(page, "Three of clubs").tap();
  const [, points] = await jon.expect(/^Winner is: Arya with (\d+) points/);
  await result(page).getByText(`${points} points`).waitFor();
  assert.equal(await result(page).getByRole("img").count(), 11);
  await inspect("shed-result", page);

  await button(page, "Records").tap();
  await button(page, "Replay game 1").tap();
  await button(page, "Next move").tap();
  await top(page.getByRole("dialog"), "Eight of hearts").waitFor();
  await inspect("shed-replay", page);
});

test("a projector shows skips, turns and last cards, and no hand; a keyboard plays", async () => {
  const hands = ["8H KH 8S 8C 8D AD 3C", "3H 4H 5H 6H 9H 10H QH", "3S 4S 5S 6S 9S 10S QS"];
  const server = await startShed(hands, "7H");
  const page = await join(server.url, "Arya", DESKTOP);
  const wall = await join(`${server.url}#table=1`, "Wall", web.PROJECTOR, "Watch");
  const jon = await startTerminal(server, "Jon");
  const sam = await startTerminal(server, "Sam");
  const isFocused = (name) =>
    page.waitForFunction((name) => {
      const { ariaLabel, ariaDisabled, textContent } = document.activeElement;
      return (ariaLabel ?? textContent) === name && ariaDisabled === "false";
    }, name);
  const key = async (name) => {
    await button(page, name).focus();
    await isFocused(name);
    await page.keyboard.press("Enter");
  };

  await wall.getByRole("img", { name: "Play goes clockwise" }).waitFor();
  await collectNews(wall);
  await key("King of hearts");
  await announced(wall, "The direction turns");
  await wall.getByRole("img", { name: "Play goes anticlockwise" }).waitFor();
  await move(sam, "draw");
  await move(jon, "draw");
  await key("Eight of hearts");
  await announced(wall, "Sam is skipped");
  for (const card of ["Eight of spades", "Eight of clubs", "Eight of diamonds"]) {
    await move(jon, "draw");
    await key(card);
  }
  await move(jon, "draw");
  await isFocused("Ace of diamonds");
  await page.keyboard.press("Enter");
  await isFocused("Clubs");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await announced(wall, "Arya has one card left");
  await move(sam, "draw");
  await move(jon, "draw");
  await prompted(page, "nothing matches, so draw");
  await isFocused("Draw");

  const counts = wall.getByRole("list", { name: "Players" }).getByRole("img");
  assert.deepEqual(await namesOf(counts), ["1 card", "13 cards", "9 cards"]);
  assert.equal(await wall.getByRole("img", { name: " of " }).count(), 1);
  assert.equal(await hand(wall).count(), 0);
  await inspect("shed-table", page, wall);
});

test("a hand of 30 is usable on any phone, and is the same after a reload", async () => {
  const server = await startShed(["3C 4C 5C 6C 7C 9C 10C", "JS 2S 2H 2D 2C JC 3D"], "5S");
  const page = await join(server.url, "Arya");
  const jon = await startTerminal(server, "Jon");
  const draw = page.getByRole("button", { name: /^Draw/ });
  await draw.tap();
  for (const card of ["JS", "2S", "2H", "2D", "2C", "JC", "", "", "", ""]) {
    await move(jon, card ? `play ${card}` : "draw");
    await draw.tap();
  }
  await move(jon, "draw");
  await passable(page).first().waitFor();
  const held = await namesOf(hand(page));
  assert.equal(held.length, 30);
  await page.reload();
  await passable(page).first().waitFor();
  assert.deepEqual(await namesOf(hand(page)), held);
  for (const { viewport } of [web.PHONE, games.LOW_PHONE, web.SIDEWAYS]) {
    await page.setViewportSize(viewport);
    await inspect("shed-30", page);
    await games.assertReachable(hand(page).or(draw));
  }
});

test("a move made for the player is explained", async () => {
  const server = await startShed(
    ["5H 3C 4C 6C 9C 10C QC", "3S 4S 6S 9S 10S QS KS"],
    "7H",
    "--turn-time 1s --pace 5s",
  );
  const page = await join(server.url, "Arya");
  await startTerminal(server, "Jon");
  await prompted(page, /, so (\S+ was played for you|you drew \d+ cards?)\./);
});

test("on a phone, everybody's cards and the suit to follow stay on the felt", async () => {
  for (const players of [4, 5]) {
    const server = await startServer(`--game shed --players ${players} --turn-time 5m --seed 1`);
    const page = await join(server.url, "Arya");
    for (let seat = 1; seat < players; seat++) await startTerminal(server, `Rival ${seat}`);
    await hand(page).first().waitFor();
    for (const { viewport } of [web.PHONE, web.SIDEWAYS]) {
      await page.setViewportSize(viewport);
      await inspect(`shed-${players}`, page);
      const strays = await page.locator(".holding .card, .follow").evaluateAll((all) => {
        const felt = document.querySelector(".cloth").getBoundingClientRect();
        const boxes = all.map((node) => node.getBoundingClientRect());
        return boxes.filter(({ left, right }) => left < felt.left || right > felt.right).length;
      });
      assert.equal(strays, 0, `${players} players at ${viewport.width}`);
    }
  }
});
