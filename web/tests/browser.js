// Opens the page in Chromium, and does what players do there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { stopPrograms } from "./programs.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 760 } };

let launched;
const faults = [];

const browser = () => {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server"];
  launched ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath(), args });
  return launched;
};

export const newTab = async (context, url) => {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const isOutage = message.text().startsWith("WebSocket connection");
    if (message.type() === "error" && !isOutage) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (url && new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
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

export const prompted = (page, text) => page.locator("#prompt").getByText(text).waitFor();

export const join = async (url, name, device, how) => {
  const page = await enter(await open(url, device), name, how);
  await logged(page, /^You are/);
  return page;
};

export const say = async (page, text) => {
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
};

export const passable = (page) => page.getByRole("button", { name: / of /, disabled: false });

export const handOf = (page) =>
  page.locator("#hand button").evaluateAll((cards) => cards.map((card) => card.ariaLabel));

export const cell = (page, row, col, state = "") =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${col}: ${state}` });

/** Fails on any script error, policy violation or request to elsewhere since the last call. */
export const tidy = async () => {
  for (const context of (await launched)?.contexts() ?? []) await context.close();
  stopPrograms();
  assert.deepEqual(faults.splice(0), []);
};

export const closeBrowser = async () => (await launched)?.close();
