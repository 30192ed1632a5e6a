// What outlives a reload: who this device is to each server, and this tab's own place and state.

import { fromHex, randomBytes, toHex } from "./link/crypto.js";

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** Stands in where the browser refuses storage. @type {Map<string, string>} */
const unsaved = new Map();

/** @type {(store: Store, key: string) => string} */
const read = (store, key) => {
  try {
    return unsaved.get(key) ?? window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
};

/** @type {(store: Store, key: string, value: string) => void} */
const write = (store, key, value) => {
  try {
    window[store].setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
};

/** @type {(name: string) => string} */
const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @type {(key: string, inherited?: string) => number[]} */
const secret = (key, inherited) => {
  const hex = read("localStorage", key) || inherited || toHex(randomBytes(32));
  write("localStorage", key, hex);
  return [...fromHex(hex)];
};

/**
 * The token and the device's secret for the server with this fingerprint, and for no other.
 * @type {(server: string, name: string) => {token: number[], device: number[]}}
 */
export const identity = (server, name) => {
  // Release 0.1 kept tokens by name alone. They go to the first server that is met here.
  const heir = read("localStorage", "first server") || server;
  write("localStorage", "first server", heir);
  const released = heir === server ? read("localStorage", `token ${folded(name)}`) : "";
  return {
    token: secret(`${server} token ${folded(name)}`, released),
    device: secret(`${server} device`),
  };
};

/**
 * The server may have tidied the name that was typed. Either spelling is then the same person.
 * @type {(server: string, typed: string, name: string) => void}
 */
export const rememberName = (server, typed, name) => {
  secret(
    `${server} token ${folded(name)}`,
    read("localStorage", `${server} token ${folded(typed)}`),
  );
  write("localStorage", "name", typed);
};

export const lastName = () => read("localStorage", "name");

/** What this tab last kept under `key`, or null. @type {(key: string) => any} */
export const recall = (key) => JSON.parse(read("sessionStorage", key) || "null");

/** @type {(key: string, value: unknown) => void} */
export const keep = (key, value) => write("sessionStorage", key, JSON.stringify(value ?? null));
