// Opens the page in Chromium, and does what players do there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { stopPrograms } from "./programs.js";
import { closeRelays } from "./relay.js";

export { relay } from "./relay.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 320 } };
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const ANNOUNCED = /^switch-[0-9a-f]{8}\.local$/;

let launched;
const faults = [];

const browser = () => {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const rules = ["MAP *.lan 127.0.0.1", process.env.RESOLVER_RULE].filter(Boolean).join(", ");
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server"];
  args.push(`--host-resolver-rules=${rules}`);
  launched ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath(), args });
  return launched;
};

export const newTab = async (context, url) => {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const isOutage =
      message.text().startsWith("WebSocket connection") ||
      message.location().url.endsWith("/alive");
    if (message.type() === "error" && !isOutage) faults.push(message.text());
  });
  page.on("request", (request) => {
    const { origin, hostname } = new URL(request.url());
    const isOwn = !url || origin === new URL(url).origin || ANNOUNCED.test(hostname);
    if (!isOwn) faults.push(request.url());
  });
  if (url) await page.goto(url);
  return page;
};

/** A new device, with nothing stored. */
export const open = async (url, device = PHONE) => {
  const context = await (await browser()).newContext(device);
  context.setDefaultTimeout(20000);
  return newTab(context, url);
};

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const enter = async (page, name, how = "Join") => {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, how).click();
  return page;
};

export const logged = (page, text) => page.getByRole("log").getByText(text).last().waitFor();

export const prompted = (page, text) => page.locator("#prompt").getByText(text).first().waitFor();

export const alerted = (page, text) => page.getByRole("alert").getByText(text).waitFor();

/** Answers the page's question with the button that does the deed. */
export const confirm = (page, verb) => button(page.getByRole("alertdialog"), verb).click();

/**
 * The server's page under a LAN name, which only the tests' browser knows. There it is no secure
 * context, and has a QR code.
 */
export const onLan = ({ url }) => url.replace("127.0.0.1", "party.lan");

export const join = async (url, name, device, how) => {
  const page = await enter(await open(url, device), name, how);
  await page.getByLabel("Message").waitFor();
  return page;
};

export const say = async (page, text) => {
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
};

export const passable = (page) => page.getByRole("button", { name: / of /, disabled: false });

export const result = (page) => page.getByRole("region", { name: "Result" });

export const handOf = (page) =>
  page.locator("#scene .hand button").evaluateAll((cards) => cards.map((card) => card.ariaLabel));

export const cell = (page, row, col, state = "") =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${col}: ${state}` });

/**
 * Two taps or clicks on one spot, with only `between` in between. The page's timers stand still
 * meanwhile, so they are one gesture however slow this machine is.
 */
export const doubleTap = async (locator, between = async () => {}) => {
  const page = locator.page();
  await locator.click({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const tap = (nudge) => {
    const spot = [x + width / 2 + nudge, y + height / 2 + nudge];
    return hasTouch ? page.touchscreen.tap(...spot) : page.mouse.click(...spot);
  };
  await withinOneGesture(page, async () => {
    await tap(0);
    await between();
    await tap(3);
  });
};

/** Holds back the timer that ends a gesture until `act` is done. */
export const withinOneGesture = async (page, act) => {
  await page.evaluate(() => {
    const { setTimeout } = window;
    const held = [];
    window.setTimeout = (run, ms) =>
      run.name === "steady" ? -held.push(run) : setTimeout(run, ms);
    window.endGesture = () => {
      window.setTimeout = setTimeout;
      held.at(-1)?.();
    };
  });
  await act();
  await page.evaluate(() => window.endGesture());
};

/** How many connections the page has made since it was loaded. */
export const connections = (page) =>
  page.evaluate(async () => (await import("/session.js")).session.attempt);

/** Resolves once the server has answered all that the page has asked. */
export const settled = (page) =>
  page.evaluate(async () => {
    const { session } = await import("/session.js");
    await session.ask({ is: "Tables", from: 0 });
    await new Promise(requestAnimationFrame);
  });

/**
 * axe must find nothing on this screen, and nothing may stick out of it. With SHOTS=FOLDER a
 * picture of it is saved too, light and dark.
 */
export const inspect = async (screen, ...pages) => {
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
      [...document.querySelectorAll("html, main, #between, #sheet-body")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    );
    assert.equal(Math.max(...overflow), 0, `${screen} at ${width}`);
  }
};

/** Fails on any script error, policy violation or request to elsewhere since the last call. */
export const tidy = async () => {
  for (const context of (await launched)?.contexts() ?? []) await context.close();
  stopPrograms();
  closeRelays();
  assert.deepEqual(faults.splice(0), []);
};

export const closeBrowser = async () => (await launched)?.close();
