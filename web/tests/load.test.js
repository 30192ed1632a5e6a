// The benchmarks time the load generator, so with --web it must be just what the page is.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, afterEach, test } from "node:test";
import * as web from "./browser.js";
import { BIN, startServer } from "./programs.js";
import { tap } from "./tap.js";

afterEach(web.tidy);
after(web.closeBrowser);

const RANKS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(" ");
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
/** Drawn at random, or read from a clock. */
const CHANCE = ["token", "device", "run", "key", "game", "clock", "time_left"];

const events = ({ received }, kind) =>
  received.filter(({ is, value }) => is === "Event" && value.is === kind);
const haveBegun = (games) => (visits) =>
  visits.length === 2 && visits.every((visit) => events(visit, "Began").length >= games);
const nameOf = ({ sent }) => sent[0].value.name;

/** One game and the deal of the next, without what must differ between two runs. */
const transcript = (visits) => {
  const plain = (key, value) => {
    const seat = visits.map(nameOf).indexOf(value);
    if (seat >= 0) return `player ${seat}`;
    return CHANCE.includes(key) || /^http:/.test(value) ? typeof value : value;
  };
  const lines = (messages) =>
    messages.filter(({ is }) => !/^P[io]ng$/.test(is)).map((each) => JSON.stringify(each, plain));
  return visits.map((visit) => {
    const end = visit.received.indexOf(events(visit, "Began")[1]);
    return { sent: lines(visit.sent), received: lines(visit.received.slice(0, end + 1)) };
  });
};

const tapServer = async (context) => {
  const tapped = await tap(
    await startServer("--game sets --players 2 --rounds 2 --seed 1 --turn-time 1h"),
  );
  context.after(() => tapped.close());
  return tapped;
};

test("the load generator and the page send and receive the same messages", async (context) => {
  const byLoad = await tapServer(context);
  // It thinks, so that it stops before a move of the second game.
  const options = "--web --players 2 --moves 4 --seconds 30 --think 0.01 --supervised".split(" ");
  const stdio = ["pipe", "ignore", "inherit"];
  const load = spawn(`${BIN}/examples/load`, [new URL(byLoad.url).host, ...options], { stdio });
  context.after(() => load.kill());
  load.stdin.write("go\n");
  await byLoad.until(haveBegun(2));
  load.kill();

  const byPage = await tapServer(context);
  const pages = [await web.join(byPage.url, "Ann"), await web.join(byPage.url, "Bo")];
  const moves = byLoad.visits.map(({ sent }) => sent.filter(({ is }) => is === "Request"));
  for (const round of [0, 1]) {
    for (const [seat, page] of pages.entries()) {
      const [serial, { action }] = moves[seat][round].value;
      const { card } = action.value;
      const name = `${RANKS[card >> 2]} of ${SUITS[card & 3]}`;
      await page.getByRole("button", { name, disabled: false }).tap();
      const isDone = ({ is, value }) => is === "Done" && value === serial;
      await byPage.until((visits) => visits[seat].received.some(isDone));
    }
  }
  await web.button(pages[0], "Start again").tap();
  await byPage.until(haveBegun(2));
  assert.deepEqual(transcript(byLoad.visits), transcript(byPage.visits));
});
