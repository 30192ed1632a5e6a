// The page's port and its limits, without a browser. Some wait out a timeout, so all run at once.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { after, describe, test } from "node:test";
import {
  BIN,
  launchServer,
  newFolder,
  startServer,
  startTerminal,
  stopPrograms,
} from "./programs.js";
import { frameWith, greet } from "./socket.js";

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
      await assert.rejects(greet(url, { name: "Ann" }, { origin }), /403/);
    }
    assert.equal((await fetch(`${url}qr/nonsense-table`)).status, 404);
  });

  test("answers a bad greeting and a long line with the cause, and drops a huge one", async () => {
    const { url } = await startServer();
    const stranger = await greet(url, { name: "Ann", token: "12" });
    assert.match((await frameWith(stranger, ({ bye }) => bye)).text, /reload/);
    const socket = await greet(url, { name: "Ann" });
    socket.send(`say ${"x".repeat(4000)}`);
    await frameWith(socket, ({ reports }) =>
      reports?.some(({ text }) => /over the limit/.test(text)),
    );
    socket.send("x".repeat(9000));
    await once(
      socket.on("error", () => {}),
      "close",
    );
  });

  test("drops a page that falls silent, and keeps one that only answers pings", async () => {
    const server = await startServer();
    const idle = await greet(server.url, { name: "Idle" });
    await frameWith(idle, ({ welcome }) => welcome);
    const terminal = await startTerminal(server, "Jon");
    await greet(server.url, { name: "Silent" }, { autoPong: false });
    await terminal.expect(/Silent has lost the connection; the seat is kept/);
    idle.send("say still here");
    await terminal.expect(/^<Idle> still here/);
  });

  test("drops a page that stops reading, while others play on", async () => {
    const server = await startServer();
    const terminal = await startTerminal(server, "Jon");
    const socket = await greet(server.url, { name: "Stuck" });
    await frameWith(socket, ({ welcome }) => welcome);
    socket.on("error", () => {}).pause();
    // The answers come to far more than the sockets' buffers hold.
    for (let asked = 0; asked < 20000; asked++) socket.send("help");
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

  test("is printed as a QR code on a terminal, but not into a JSON log", async () => {
    for (const format of ["text", "json"]) {
      const options = `--listen 127.0.0.1:0 --data-dir ${newFolder()} --log-format ${format}`;
      const terminal = spawn("script", ["-qc", `${BIN}/switch-server ${options}`, "/dev/null"]);
      let screen = "";
      for await (const text of terminal.stdout.setEncoding("utf8")) {
        const wasReady = screen.includes("web page at");
        screen += text;
        if (!wasReady && screen.includes("web page at")) terminal.stdin.write("\x03");
      }
      assert.equal(
        screen.includes("█▀▀▀▀▀█") || screen.includes("█ ▄▄▄▄▄ █"),
        format === "text",
        screen,
      );
    }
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
