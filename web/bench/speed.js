// Measures the page: first load, tap to update, and the server's memory for each browser.
// It prints a Markdown table. Linux only, since it reads /proc.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as web from "../tests/browser.js";
import { BIN, layoutFile, startServer } from "../tests/programs.js";
import { frameWith, greet } from "../tests/socket.js";

const FIELDS = {
  Beginner: "--level beginner",
  "255 by 255": "--rows 255 --cols 255 --mines 13000 --placement opening",
};
const LOADS = 9;
const TAPS = 60;
const WATCHERS = 200;

/** @type {(values: number[], part: number) => number} */
const quantile = (values, part) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * part)];

/** @type {(values: number[]) => string} */
const spread = (values) =>
  `${quantile(values, 0.5).toFixed(1)} ms (${quantile(values, 0.9).toFixed(1)})`;

/** Runs in the page. Each click is timed to the next change of a tile, and to the frame after it. */
const timeClicks = () => {
  let clickedAt = null;
  window.timed = null;
  addEventListener(
    "click",
    () => {
      [clickedAt, window.timed] = [performance.now(), null];
    },
    true,
  );
  new MutationObserver((records) => {
    if (clickedAt === null || !records.some(({ target }) => target.closest("[role=grid]"))) return;
    const [start, changed] = [clickedAt, performance.now()];
    clickedAt = null;
    requestAnimationFrame(() =>
      setTimeout(() => {
        window.timed = { changed: changed - start, painted: performance.now() - start };
      }),
    );
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-tile"] });
};

/** @type {(page: import("playwright-core").Page) => Promise<{changed: number, painted: number}>} */
const timed = async (page) => (await page.waitForFunction(() => window.timed)).jsonValue();

/** @type {(url: string) => Promise<Record<string, string>>} */
const loads = async (url) => {
  const runs = [];
  for (let run = 0; run < LOADS; run++) {
    const page = await web.open(url);
    const loaded = await page.evaluate(
      () => performance.getEntriesByType("navigation")[0].loadEventEnd,
    );
    await page.evaluate(timeClicks);
    await web.enter(page, `Loader ${run}`);
    runs.push({ loaded, ...(await timed(page)) });
    await page.context().close();
  }
  return {
    "First load, empty cache": spread(runs.map(({ loaded }) => loaded)),
    "Join to field painted": spread(runs.map(({ painted }) => painted)),
  };
};

/** @type {(url: string, tiles: string) => Promise<Record<string, string>>} */
const taps = async (url, tiles) => {
  const page = await web.open(url);
  const steps = [];
  page.on("websocket", (socket) =>
    socket.on(
      "framereceived",
      ({ payload }) => payload.includes('"changes"') && steps.push(payload.length),
    ),
  );
  await page.evaluate(timeClicks);
  await web.enter(page, "Tapper");
  await timed(page);
  const runs = [];
  while (runs.length < TAPS) {
    const ids = await page.locator('[data-tile="#"]').evaluateAll((all) => all.map(({ id }) => id));
    const safe = ids.filter((id) => tiles[id.slice("cell-".length)] !== "*");
    const id = safe[safe.length >> 1];
    await (id ? page.locator(`#${id}`) : web.button(page, "Start again")).tap();
    const run = await timed(page);
    if (id) runs.push(run);
  }
  await page.context().close();
  return {
    "Tap to cell changed": spread(runs.map(({ changed }) => changed)),
    "Tap to cell painted": spread(runs.map(({ painted }) => painted)),
    "Sent for a step": `${quantile(steps, 0.5)} bytes (${quantile(steps, 0.9)})`,
  };
};

/** @type {(options: string) => Promise<Record<string, string>>} */
const memory = async (options) => {
  const { url, child } = await startServer(options);
  const resident = () =>
    Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
  const arrive = async (/** @type {object} */ visit) => {
    const socket = await greet(url, visit);
    await frameWith(socket, ({ tiles }) => tiles);
    return socket;
  };
  const sockets = [await arrive({ name: "Player" })];
  const before = resident();
  while (sockets.length <= WATCHERS) {
    sockets.push(await arrive({ name: `Watcher ${sockets.length}`, table: "1", watch: true }));
  }
  const each = (resident() - before) / WATCHERS;
  for (const socket of sockets) socket.terminate();
  return {
    "Server memory for each browser": `${each.toFixed(0)} KiB`,
  };
};

const columns = [];
for (const field of Object.values(FIELDS)) {
  const args = ["field", "--seed", "1", ...field.split(" ")];
  const rows = execFileSync(`${BIN}/switch-client`, args, { encoding: "utf8" }).trim().split("\n");
  const options = `--game mines --players 1 --layout ${layoutFile(rows)}`;
  const { url } = await startServer(options);
  columns.push({
    ...(await loads(url)),
    ...(await taps(url, rows.join(""))),
    ...(await memory(options)),
  });
  await web.tidy();
}
await web.closeBrowser();
console.log(`| | ${Object.keys(FIELDS).join(" | ")} |\n|---|---|---|`);
for (const row of Object.keys(columns[0])) {
  console.log(`| ${row} | ${columns.map((column) => column[row]).join(" | ")} |`);
}
