// The page as a guest meets it: plain http, not on localhost, with no internet. Browsers withhold
// several APIs there. This file runs itself again inside a network namespace of its own.

import assert from "node:assert/strict";
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import * as web from "./browser.js";
import { button, join, logged, passable } from "./browser.js";
import { BIN, newFolder, startServer, startTerminal } from "./programs.js";

const LAN = "192.168.77.1";
const NEXT = "192.168.78.1";
const OUTSIDER = "203.0.113.9";
// Chromium drops its requests when the network changes, so the links must have settled: they get no
// IPv6 address, which would come a second later, and are seen to be up.
const NETWORK = [
  "ip link set lo up",
  "ip link add lan0 type veth peer name lan1",
  `ip address add ${LAN}/24 dev lan0`,
  "ip link set lan0 addrgenmode none up",
  "ip link set lan1 addrgenmode none up",
  `timeout 20 sh -c 'until [ "$(ip -br link | grep -c "^lan.* UP ")" = 2 ]; do :; done'`,
  `ip route add local ${OUTSIDER} dev lo`,
].join(" && ");

if (process.argv[2] !== "inside") {
  test("on a LAN address, in a network namespace", () => {
    const again = [process.execPath, fileURLToPath(import.meta.url), "inside"];
    const args = [
      "--map-root-user",
      "--net",
      "sh",
      "-c",
      `${NETWORK} && exec "$@"`,
      "sh",
      ...again,
    ];
    const env = {
      ...process.env,
      PATH: `${process.env.PATH}:/usr/sbin`,
      NODE_TEST_CONTEXT: undefined,
    };
    const { status, stdout, stderr, error } = spawnSync("unshare", args, { env, encoding: "utf8" });
    assert.equal(status, 0, error ?? stdout + stderr);
    assert.match(stdout, /pass 4/);
  });
} else {
  afterEach(web.tidy);
  after(web.closeBrowser);
  // This stands in for the phone's own mDNS look-up.
  process.env.RESOLVER_RULE = `MAP switch-*.local ${NEXT}`;

  test("the printed address plays a game, survives a reload, and invites others", async () => {
    const server = await startServer("--listen 5252 --no-announce --game sets --rounds 1");
    assert.equal(server.url, `http://${LAN}:5253/`);
    const page = await join(server.url, "Arya");
    assert.equal(await page.evaluate(() => isSecureContext), false);
    const terminal = await startTerminal({ address: LAN }, "Jon");
    await button(page, "Start").tap();
    terminal.type(`pass ${(await terminal.expect(/^Your hand: (\S+)/))[1]}`);
    await page.reload();
    await passable(page).first().tap();
    const [, winner] = await terminal.expect(/^Winner is: (\w+)/);
    await logged(page, winner === "Arya" ? "You win!" : "Jon wins");

    const host = await join("http://localhost:5253/#table=1", "Host");
    for (const tab of [page, host]) {
      await button(tab, "Invite").tap();
      assert.equal(
        await tab.getByLabel("Link to this table").inputValue(),
        `${server.url}#table=1`,
      );
      await tab.getByRole("dialog").getByRole("img", { name: "QR code" }).waitFor();
      await button(tab, "Copy").tap();
      await button(tab, "Copied").waitFor();
    }
  });

  test("the address is printed as a QR code on a terminal, but not into a JSON log", async () => {
    for (const format of ["text", "json"]) {
      const options = `--listen ${LAN}:0 --no-announce --data-dir ${newFolder()} --log-format ${format}`;
      const command = `stty rows 60 cols 100; exec ${BIN}/switch-server ${options} </dev/null`;
      const terminal = spawn("script", ["-qc", command, "/dev/null"]);
      let screen = "";
      for await (const text of terminal.stdout.setEncoding("utf8")) {
        const wasReady = screen.includes("web page at");
        screen += text;
        if (!wasReady && screen.includes("web page at")) terminal.stdin.write("\x03");
      }
      assert.equal(/█▀▀▀▀▀█|█ ▄▄▄▄▄ █/.test(screen), format === "text", screen);
    }
  });

  test("an address from outside the LAN gets in only with --allow-public", async () => {
    for (const [option, expected] of [
      ["", /^error: .*--allow-public/],
      ["--allow-public", /<title>/],
    ]) {
      const { url } = await startServer(`--listen ${LAN}:0 --no-announce ${option}`);
      const [response] = await once(get(url, { localAddress: OUTSIDER, agent: false }), "response");
      assert.match(await text(response), expected);
    }
  });

  test("when the server's address changes, a phone follows its name into the same seat", async () => {
    const server = await startServer("--game sets --players 2 --turn-time 5m --listen 5252");
    const page = await join(server.url, "Arya");
    await button(page, "Add a bot").tap();
    await passable(page).first().waitFor();
    const hand = await web.handOf(page);
    execSync(`ip address add ${NEXT}/24 dev lan0 && ip address del ${LAN}/24 dev lan0`);
    await passable(page).first().tap();
    await logged(page, "Round 2");
    assert.deepEqual((await web.handOf(page)).filter((card) => hand.includes(card)).length, 25);
    await button(page, "Invite").tap();
    await page.locator(`input[value="http://${NEXT}:5253/#table=1"]`).waitFor();
  });
}
