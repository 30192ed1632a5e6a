// Runs the real server and the real terminal client.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BIN =
  process.env.SWITCH_BIN ?? fileURLToPath(new URL("../../target/debug", import.meta.url));
const PATIENCE_MS = 30000;

const scratch = mkdtempSync(join(tmpdir(), "switch-page-"));
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export const newFolder = () => mkdtempSync(join(scratch, "d"));

export const layoutFile = (rows) => {
  const path = join(newFolder(), "layout.txt");
  writeFileSync(path, `${rows.join("\n")}\n`);
  return path;
};

class Program extends EventEmitter {
  lines = [];
  #read = 0;

  constructor(name, args) {
    super();
    const env = { ...process.env, XDG_DATA_HOME: newFolder(), RUST_LOG: "" };
    this.child = spawn(join(BIN, name), args, { env });
    this.exited = once(this.child, "exit");
    running.add(this.child);
    for (const input of [this.child.stdout, this.child.stderr]) {
      createInterface({ input }).on("line", (line) => this.emit("line", this.lines.push(line)));
    }
  }

  /** The match in the next line that has one. */
  async expect(pattern) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      while (this.#read < this.lines.length) {
        const match = this.lines[this.#read++].match(pattern);
        if (match) return match;
      }
      await once(this, "line", { signal }).catch(() => {
        throw new Error(`no line matches ${pattern} in:\n${this.lines.slice(-30).join("\n")}`);
      });
    }
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async stop(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.exited;
  }
}

export const stopPrograms = () => {
  for (const child of running) child.kill("SIGKILL");
  running.clear();
};

/** `options` are written as on a command line. */
export const launchServer = async (options = "") => {
  const args = options.split(" ").filter(Boolean);
  const usual = { "--listen": "127.0.0.1:0", "--pace": "0s", "--data-dir": newFolder() };
  args.push(...Object.entries(usual).flatMap((pair) => (args.includes(pair[0]) ? [] : pair)));
  const server = new Program("switch-server", args);
  [, server.address] = await server.expect(/listening on (\S+)/);
  return server;
};

export const startServer = async (options) => {
  const server = await launchServer(options);
  [, server.url] = await server.expect(/web page at (\S+)/);
  return server;
};

/** It has a loopback address of its own, so that no other test can take its ports while it is down. */
export const startRestartable = async (options) => {
  const ip = `127.${(process.pid >> 8) % 255}.${process.pid % 256}.2`;
  const kept = `${options} --data-dir ${newFolder()}`;
  const server = await startServer(`${kept} --listen ${ip}:0`);
  server.restart = () =>
    startServer(`${kept} --listen ${server.address} --web ${new URL(server.url).host}`);
  return server;
};

export const startTerminal = async ({ address }, name, ...args) => {
  const client = new Program("switch-client", [address, "--name", name, ...args]);
  await client.expect(/^You are/);
  return client;
};
