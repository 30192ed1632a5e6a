// The page's port and its limits, without a browser. Some wait out a timeout, so all run at once.

import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { after, describe, test } from "node:test";
import { launchServer, startServer, startTerminal, stopPrograms } from "./programs.js";
import { dial, greet, messageWith } from "./socket.js";

after(stopPrograms);

const statusFor = async (url, host) => {
  const [response] = await once(get(url, { headers: { host }, agent: false }), "response");
  return response.resume().statusCode;
};

describe("the page's port", { concurrency: true, timeout: 60000 }, () => {
  test("serves a strict policy, and only to its own names and its own page", async () => {
    const { url } = await startServer("--web-name games.example");
    const policy = (await fetch(url)).headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'.*frame-ancestors 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*/);
    assert.equal(await statusFor(url, "games.example"), 200);
    assert.equal(await statusFor(url, "other.example"), 403);
    for (const origin of ["http://other.example", undefined]) {
      await assert.rejects(dial(url, { origin }), /403/);
    }
    assert.equal((await fetch(`${url}nonsense`)).status, 404);
    assert.equal((await fetch(`${url}socket`)).status, 400);
    assert.equal((await fetch(url, { method: "POST" })).status, 405);
  });

  test("sends a file compressed only to those who take it so", async () => {
    const { url } = await startServer();
    assert.equal((await fetch(url)).headers.get("content-encoding"), "gzip");
    const [response] = await once(get(url, { agent: false }), "response");
    assert.match(await text(response), /<title>SWITCH/);
  });

  test("closes only the connection that sends something malformed, and says why", async () => {
    const server = await startServer();
    const bystander = await greet(server.url, "Bo");
    const garbler = await greet(server.url, "Ann");
    garbler.send(garbler.seal(Uint8Array.of(1, 99)));
    assert.equal((await messageWith(garbler, ({ is }) => is === "Bye")).value.is, "Garbled");
    const forged = Uint8Array.of(0, 38, ...new Uint8Array(38));
    for (const junk of ["text", forged, new Uint8Array(1 << 20).fill(255)]) {
      const socket = await greet(server.url, `Cy ${junk.length}`);
      socket.send(junk);
      await new Promise((resolve) => socket.on("close", resolve));
    }
    bystander.request({ is: "Say", value: "x".repeat(501) });
    const refused = await messageWith(bystander, ({ is }) => is === "Refused");
    assert.equal(refused.value[1].is, "ChatLength");
  });

  test("drops a page that falls silent, and keeps one that only pings", async () => {
    const server = await startServer();
    const idle = await greet(server.url, "Idle");
    const terminal = await startTerminal(server, "Jon");
    clearInterval((await greet(server.url, "Silent")).pinger);
    await terminal.expect(/Silent has lost the connection; the seat is kept/);
    idle.request({ is: "Say", value: "still here" });
    await terminal.expect(/^<Idle> still here/);
  });

  test("drops a page that stops reading, while others play on", async () => {
    const server = await startServer();
    const terminal = await startTerminal(server, "Jon");
    const socket = await greet(server.url, "Stuck");
    socket.pause();
    clearInterval(socket.pinger);
    // The answers come to far more than the sockets' buffers hold.
    for (let asked = 0; asked < 10000; asked++) socket.request({ is: "Interpret", value: "help" });
    terminal.type("say hello");
    await terminal.expect(/^<Jon> hello/);
    await terminal.expect(/Stuck has lost the connection/);
    socket.terminate();
  });

  test("closes a connection whose request never ends", async () => {
    const { url } = await startServer();
    const socket = connect(new URL(url).port, "127.0.0.1");
    socket.write("GET / HTTP/1.1\r\nHost: 127");
    await once(socket.resume(), "close");
  });

  test("may be busy or unwanted, and the game runs without it", async () => {
    const taken = new URL((await startServer()).url).host;
    const busy = await launchServer(`--web ${taken}`);
    await busy.expect(/no web page: .* is in use.*--web/);
    for (const server of [busy, await launchServer("--no-web")]) {
      await startTerminal(server, "Jon");
      await server.expect(/joined/);
      assert.doesNotMatch(server.lines.join(), /web page at|█/);
    }
  });
});
