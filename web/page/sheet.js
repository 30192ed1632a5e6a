// What lies over the page: one sheet, and a question. The browser's Back closes the topmost.

import { byId, present } from "./dom.js";
import { drawNow } from "./frame.js";
import { raiseShield } from "./gesture.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const question = /** @type {HTMLDialogElement} */ (byId("question"));

/** @typedef {{title: string, draw: (body: HTMLElement) => void, isWide?: boolean}} Sheet */

/** @type {Sheet | null} */
let shown = null;
let isGoingBack = false;
/** @type {((isSure: boolean) => void) | null} */
let answer = null;

/** The title of the sheet that was open before a reload. @type {string | undefined} */
export const sheetBeforeReload = history.state?.over;

/** Keeps one entry in the history for as long as something lies over the page. */
const syncHistory = () => {
  raiseShield();
  if (isGoingBack) return;
  const hasEntry = !!history.state;
  if (shown || answer) history[hasEntry ? "replaceState" : "pushState"]({ over: shown?.title }, "");
  else if (hasEntry) {
    isGoingBack = true;
    history.back();
  }
};

/** @type {(wanted: Sheet) => void} */
export const showSheet = (wanted) => {
  const body = /** @type {HTMLElement} */ (byId("sheet-body").cloneNode());
  shown = wanted;
  byId("sheet-title").textContent = wanted.title;
  byId("sheet-body").replaceWith(body);
  sheet.classList.toggle("wide", !!wanted.isWide);
  // An open dialog covers and silences everything outside it.
  sheet.append(byId("toast"));
  if (!sheet.open) sheet.showModal();
  syncHistory();
  drawNow();
  body.focus();
};

export const drawSheet = () => shown?.draw(byId("sheet-body"));

export const closeSheet = () => {
  shown = null;
  sheet.close();
  byId("sheet-body").replaceChildren();
  if (sheet.contains(byId("toast"))) byId("alerts").append(byId("toast"));
  syncHistory();
};

/** @param {boolean} isSure */
const reply = (isSure) => {
  answer?.(isSure);
  answer = null;
  question.close();
  syncHistory();
};

/** What was asked about one place must not be answered in another. */
export const closeAll = () => {
  reply(false);
  closeSheet();
};

/**
 * Asks before something that hits others or cannot be undone. `verb` names the button that does it.
 * @type {(words: Words, verb: string) => Promise<boolean>}
 */
export const ask = (words, verb) =>
  new Promise((resolve) => {
    answer?.(false);
    answer = resolve;
    byId("question-words").replaceChildren(...present(words));
    byId("sure").textContent = verb;
    if (!question.open) question.showModal();
    syncHistory();
  });

byId("sure").addEventListener("click", () => reply(true));
byId("unsure").addEventListener("click", () => reply(false));
byId("close-sheet").addEventListener("click", closeSheet);
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
// The browser closes a dialog by itself on Escape. The event comes later, perhaps after a reopening.
sheet.addEventListener("close", () => sheet.open || closeSheet());
question.addEventListener("close", () => question.open || reply(false));

addEventListener("popstate", () => {
  const wasOwn = isGoingBack;
  isGoingBack = false;
  if (wasOwn) syncHistory();
  else if (answer) reply(false);
  else closeSheet();
});
