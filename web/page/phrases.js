// The small pieces that the page's sentences are made of.

import { h } from "./dom.js";

/**
 * A name, isolated so that a right-to-left one cannot reorder its neighbours.
 * @type {(name: string) => HTMLElement}
 */
export const who = (name) => h("bdi.who", {}, name);

/**
 * "Ann", "Ann and Bo", or "Ann, Bo and 4 more".
 * @type {(names: string[], most?: number) => Words}
 */
export const listed = (names, most = 3) => {
  const shown = names.length > most ? names.slice(0, most - 1) : names;
  const rest = names.length - shown.length;
  /** @type {Words} */
  const parts = [...shown.map(who), ...(rest ? [`${rest} more`] : [])];
  return parts.flatMap((part, at) => [at > 0 && (at < parts.length - 1 ? ", " : " and "), part]);
};

/**
 * A sentence. The strings that go into it are people's own, and are set apart as names are.
 * @type {(parts: TemplateStringsArray, ...values: (string | number)[]) => Words}
 */
export const say = (parts, ...values) =>
  parts.flatMap((part, at) => {
    const value = values[at] ?? null;
    return [part, typeof value === "string" ? who(value) : value !== null && `${value}`];
  });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(millis: number) => string} */
export const inSeconds = (millis) => `${(millis / 1000).toFixed(1)}\u00a0s`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
