// Firefox and WebKit as Debian ships them, which Playwright cannot drive. Each gives `visit(url)`,
// `evaluate(source)` for a promise of JSON, `perform(actions)` in WebDriver's form, and `close()`.

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import WebSocket from "ws";
import { newFolder } from "./programs.js";

/** It leads a group of its own, so that its helpers end with it. */
const launch = (program, args, more = {}) => {
  const env = { ...process.env, HOME: newFolder(), no_proxy: "*", ...more };
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const close = async () => {
    process.kill(-child.pid, "SIGTERM");
    await exited;
    child.stderr.destroy();
  };
  return { child, close };
};

/** By WebDriver BiDi. */
export const firefox = async () => {
  const args = ["--headless", "--profile", newFolder(), "--remote-debugging-port", "0"];
  const { child, close } = launch("firefox-esr", args);
  let address;
  for await (const line of createInterface({ input: child.stderr })) {
    address = line.match(/BiDi listening on (\S+)/)?.[1];
    if (address) break;
  }
  child.stderr.resume();
  const socket = new WebSocket(`${address}/session`).on("error", () => {});
  await once(socket, "open");
  let lastId = 0;
  const call = async (method, params) => {
    const id = ++lastId;
    const messages = on(socket, "message");
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of messages) {
      const reply = JSON.parse(data);
      if (reply.id !== id) continue;
      if (reply.error || reply.result.type === "exception")
        throw new Error(reply.result?.exceptionDetails.text ?? reply.message);
      return reply.result;
    }
  };
  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  return {
    visit: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate: async (expression) => {
      const request = { expression, target: { context }, awaitPromise: true };
      return (await call("script.evaluate", request)).result.value;
    },
    perform: (actions) => call("input.performActions", { context, actions }),
    close,
  };
};

const freePort = async () => {
  const holder = createServer();
  await once(holder.listen(0, "127.0.0.1"), "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
};

/** By classic WebDriver, on a screen of its own. */
export const webkit = async () => {
  const port = await freePort();
  // Its sandbox needs namespaces that a container may not give.
  const env = {
    WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = ["-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${port}`];
  const { child, close } = launch("xvfb-run", driver, env);
  child.stderr.resume();
  const base = `http://127.0.0.1:${port}`;
  const call = async (path, body) => {
    const response = await fetch(base + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  // It prints nothing when it is ready.
  for (let tries = 0; tries < 600 && !(await fetch(`${base}/status`).catch(() => null)); tries++) {
    await pause(100);
  }
  const { sessionId } = await call("/session", { capabilities: {} });
  const command = (name, body) => call(`/session/${sessionId}/${name}`, body);
  await command("timeouts", { script: 60000 });
  return {
    visit: (url) => command("url", { url }),
    evaluate: (source) => command("execute/sync", { script: `return ${source}`, args: [] }),
    perform: (actions) => command("actions", { actions }),
    close,
  };
};
