// A link that is cut, slow, recorded, proxied, or taken over by another server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { after, afterEach, test } from "node:test";
import { createServer } from "node:tls";
import * as web from "./browser.js";
import { button, join, logged, PHONE, passable, say } from "./browser.js";
import { newFolder, startServer, startTerminal } from "./programs.js";

afterEach(web.tidy);
after(web.closeBrowser);

const SETS = "--game sets --players 2 --rounds 3 --turn-time 5m";

const told = (page, text) => page.getByRole("status").getByText(text).waitFor();

for (const [lost, directions] of [
  ["requests are", ["up", "down"]],
  ["only answers are", ["down"]],
]) {
  test(`a tap and a message show as on their way, and arrive once, when ${lost} lost`, async () => {
    const server = await startServer(SETS);
    const network = await web.relay(server);
    const terminal = await startTerminal(server, "Jon");
    const page = await join(network.url, "Arya");
    await passable(page).first().waitFor();

    network.cut(directions);
    await passable(page).first().tap();
    assert.equal(await passable(page).count(), 0);
    await say(page, "anybody there?");
    await page.locator(".unsent").getByText("anybody there?").waitFor();
    await told(page, "What you did will be sent");
    network.mend();

    await page.locator(".unsent").waitFor({ state: "detached" });
    await say(page, "done");
    await terminal.expect(/^<Arya> done/);
    const heard = terminal.lines.filter((line) => /Arya has chosen|anybody there/.test(line));
    assert.equal(heard.length, 2, heard.join("\n"));
    assert.equal(await page.getByRole("log").getByText("anybody there?").count(), 1);
    assert.equal(await page.locator("#toast").textContent(), "");
  });

  test(`a tap and a message outlive a reload, and count once, when ${lost} lost`, async () => {
    const server = await startServer(SETS);
    const network = await web.relay(server);
    const terminal = await startTerminal(server, "Jon");
    const page = await join(network.url, "Arya");
    await passable(page).first().waitFor();
    const [card] = await web.handOf(page);

    network.cut(directions);
    await button(page, card).tap();
    await say(page, "anybody there?");
    if (!directions.includes("up")) await terminal.expect(/anybody there/);
    await page.goto("about:blank");
    network.mend();
    await page.goto(network.url);

    await button(page, card).and(page.locator(".chosen")).waitFor();
    await say(page, "done");
    await terminal.expect(/^<Arya> done/);
    const heard = terminal.lines.filter((line) => /Arya has chosen|anybody there/.test(line));
    assert.equal(heard.length, 2, heard.join("\n"));
    assert.equal(await page.locator("#toast").textContent(), "");
  });
}

test("on a slow link a second tap on Add a bot adds none, and the link is kept", async () => {
  const server = await startServer("--game sets");
  const network = await web.relay(server);
  const page = await join(network.url, "Arya");
  network.delay(1200);
  await button(page, "Add a bot").evaluate((add) => [add.click(), add.click()]);
  await page.getByRole("button", { name: "Add a bot", disabled: true }).waitFor();
  await logged(page, "Ada (bot) sits");
  await web.settled(page);
  assert.equal(await page.getByRole("list", { name: "Players" }).getByRole("listitem").count(), 2);
  assert.equal(await web.connections(page), 1);
});

test("records that are opened offline say so, and come when the link does", async () => {
  const server = await startServer();
  const network = await web.relay(server);
  const page = await join(network.url, "Arya");
  network.cut();
  await button(page, "Records").tap();
  await page.getByRole("dialog").getByText("The connection is down").waitFor();
  network.mend();
  await page.getByRole("dialog").getByText("None yet").waitFor();
});

test("a link that stays down advises the new QR code, until it is back", async () => {
  const network = await web.relay(await startServer());
  const page = await web.open();
  await page.clock.install();
  await page.goto(network.url);
  await web.enter(page, "Arya");
  await button(page, "Start").waitFor();
  network.cut();
  await page.clock.runFor("00:40");
  await told(page, "new QR code");
  network.mend();
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
});

test("a recording shows no name, chat, code or token, and the page is under 100 KB", async () => {
  const server = await startServer();
  const network = await web.relay(server);
  const page = await web.open(web.onLan(network));
  await web.enter(page, "Daenerys");
  await say(page, "/new private");
  await page.getByRole("heading", { name: "Table 2" }).waitFor();
  await say(page, "dracarys");
  await web.settled(page);
  await button(page, "Invite").tap();
  await page.getByRole("dialog").getByRole("img", { name: "QR code" }).waitFor();
  const code = (await page.getByLabel("Link to this table").inputValue()).slice(-8);
  const stored = await page.evaluate(() => Object.values(localStorage));
  const secrets = stored.filter((value) => value.length === 64);
  assert.equal(secrets.length, 2);

  const recording = Buffer.concat(network.recorded);
  // A browser masks what it sends, so what is recorded is searched with each mask taken off too.
  const readable = Buffer.concat([recording, ...network.recorded.map(unmasked)]);
  assert.equal(readable.toString("latin1").split("SWITCH\0").length, 3, "both greetings show");
  const raw = secrets.map((hex) => Buffer.from(hex, "hex"));
  for (const secret of ["Daenerys", "dracarys", code, ...secrets, ...raw]) {
    assert.ok(!readable.includes(secret), `${secret}`);
  }
  const sent = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
  );
  assert.ok(sent < 100000, `${sent} bytes`);
});

/** The payload of a masked WebSocket frame of under 64 KiB. */
const unmasked = (frame) => {
  if (frame[0] !== 0x82 || frame[1] < 0x80) return Buffer.of();
  const start = frame[1] === 0xfe ? 8 : 6;
  return frame.subarray(start).map((byte, at) => byte ^ frame[start - 4 + (at % 4)]);
};

test("another server at the address is told nothing, and the player is told", async () => {
  const [server, stranger] = [await startServer(SETS), await startServer()];
  const network = await web.relay(server);
  const page = await join(network.url, "Arya");
  await button(page, "Add a bot").tap();
  await passable(page).first().waitFor();
  network.leadTo(stranger);
  network.mend();
  await told(page, "Another server has this address");
  network.leadTo(server);
  await passable(page).first().tap();
  await logged(page, "Round 2");
  assert.doesNotMatch(stranger.lines.join(), /Arya/);

  network.leadTo(stranger);
  network.mend();
  await page.reload();
  await web.alerted(page, "Another server");
  await button(page, "Join").tap();
  await stranger.expect(/Arya/);
  const stored = await page.evaluate(() => Object.values(localStorage));
  assert.equal(new Set(stored.filter((value) => value.length === 64)).size, 4);
});

test("behind an HTTPS proxy the page plays, and invites by the proxy's name", async (t) => {
  const server = await startServer(SETS);
  const pem = `${newFolder()}/proxy.pem`;
  const subject = ["-subj", "/CN=party.lan", "-keyout", pem, "-out", pem];
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" ");
  execFileSync("openssl", [...request, ...subject], { stdio: "ignore" });
  const proxy = createServer({ key: readFileSync(pem), cert: readFileSync(pem) }, (near) => {
    const far = connect(new URL(server.url).port, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => {}).unref();
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());

  const url = `https://party.lan:${proxy.address().port}/`;
  const page = await join(url, "Arya", { ...PHONE, ignoreHTTPSErrors: true });
  await button(page, "Add a bot").tap();
  await passable(page).first().tap();
  await logged(page, "Round 2");
  await button(page, "Invite").tap();
  assert.equal(await page.getByLabel("Link to this table").inputValue(), `${url}#table=1`);
});

test("a hidden tab, which gets no frames and no timers, says at once whose turn it is", async () => {
  const server = await startServer(SETS);
  const page = await join(server.url, "Arya");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = window.setTimeout = () => 0;
    window.retitled = new Promise((resolve) => {
      const title = document.querySelector("title");
      new MutationObserver(() => resolve(document.title)).observe(title, { childList: true });
    });
  });
  await startTerminal(server, "Jon");
  assert.match(await page.evaluate(() => window.retitled), /^Your turn/);
});
