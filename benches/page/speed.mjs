// Measures the page with the CPU throttled four times: its first load, its handshake, and how soon
// a tap shows. It prints a Markdown table.
//
//     cargo build --release && (cd web && npm ci) && SWITCH_BIN=target/release node benches/page/speed.mjs

import { execFileSync } from "node:child_process";
import * as web from "../../web/tests/browser.js";
import { BIN, layoutFile, startServer } from "../../web/tests/programs.js";

const FIELDS = {
  Beginner: "--level beginner",
  "255 by 255": "--rows 255 --cols 255 --mines 13000 --placement opening",
};
const LOADS = 9;
const TAPS = 60;

const quantile = (values, part) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * part)];

/** The median of each run's `key`, and the 90th percentile. */
const spread = (runs, key) => {
  const values = runs.map((run) => run[key]);
  return `${quantile(values, 0.5).toFixed(1)} ms (${quantile(values, 0.9).toFixed(1)})`;
};

/**
 * Runs in the page. Each click is timed to the next change of a cell, and to the frame after it; and
 * the handshake from the socket's creation to the first sealed record, less the wait for the server.
 */
const instrument = () => {
  let clickedAt = null;
  const note = () => {
    clickedAt = performance.now();
    window.timed = null;
  };
  addEventListener("click", note, true);
  new MutationObserver((records) => {
    if (clickedAt === null || !records.some(({ target }) => target.closest?.("[role=grid]")))
      return;
    const start = clickedAt;
    const changed = performance.now() - start;
    clickedAt = null;
    requestAnimationFrame(() =>
      setTimeout(() => {
        window.timed = { changed, painted: performance.now() - start };
      }),
    );
  }).observe(document, { subtree: true, childList: true, attributes: true });

  window.WebSocket = class extends WebSocket {
    #sent = 0;
    #busySince = performance.now();

    constructor(url) {
      super(url);
      queueMicrotask(() => {
        window.handshake = performance.now() - this.#busySince;
      });
      this.addEventListener("message", () => {
        this.#busySince = performance.now();
      });
    }

    send(bytes) {
      if (++this.#sent === 2) window.handshake += performance.now() - this.#busySince;
      super.send(bytes);
    }
  };
};

const timed = async (page) => (await page.waitForFunction(() => window.timed)).jsonValue();

/** Loads the page on a new, slow phone, and joins. */
const arrive = async (url, name) => {
  const page = await web.open();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(instrument);
  await page.goto(url);
  await web.enter(page, name);
  const { painted } = await timed(page);
  const figures = await page.evaluate(() => ({
    loaded: performance.getEntriesByType("navigation")[0].loadEventEnd,
    bytes: performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
    handshake: window.handshake,
  }));
  return { page, painted, ...figures };
};

const loads = async (url) => {
  const runs = [];
  for (let run = 0; run < LOADS; run++) {
    runs.push(await arrive(url, `Loader ${run}`));
    await runs[run].page.context().close();
  }
  return {
    "Files, as sent": `${(runs[0].bytes / 1000).toFixed(1)} KB`,
    "First load, empty cache": spread(runs, "loaded"),
    Handshake: spread(runs, "handshake"),
    "Join to field painted": spread(runs, "painted"),
  };
};

const taps = async (url, rows) => {
  const { page } = await arrive(url, "Tapper");
  const runs = [];
  while (runs.length < TAPS) {
    const labels = await page
      .getByRole("gridcell", { name: "hidden" })
      .evaluateAll((cells) => cells.map(({ ariaLabel }) => ariaLabel));
    const places = labels.map((label) => label.match(/\d+/g).map(Number));
    const safe = places.filter(([row, col]) => rows[row - 1][col - 1] !== "*");
    const place = safe[safe.length >> 1];
    await (place ? web.cell(page, ...place) : web.button(page, "Start again")).tap();
    const run = await timed(page);
    if (place) runs.push(run);
    await web.settled(page);
  }
  return {
    "Tap to cell changed": spread(runs, "changed"),
    "Tap to cell painted": spread(runs, "painted"),
  };
};

const columns = [];
for (const field of Object.values(FIELDS)) {
  const args = ["field", "--seed", "1", ...field.split(" ")];
  const rows = execFileSync(`${BIN}/switch-client`, args, { encoding: "utf8" }).trim().split("\n");
  const { url } = await startServer(`--game mines --players 1 --layout ${layoutFile(rows)}`);
  columns.push({ ...(await loads(url)), ...(await taps(url, rows)) });
  await web.tidy();
}
await web.closeBrowser();
console.log(`| | ${Object.keys(FIELDS).join(" | ")} |\n|---|---|---|`);
for (const row of Object.keys(columns[0])) {
  console.log(`| ${row} | ${columns.map((column) => column[row]).join(" | ")} |`);
}
