// What lies over the page: the one dialog, and a passing message.

import { byId } from "./dom.js";
import { fill } from "./fill.js";

const TOAST_MS = 5000;

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const note = byId("toast");
let timer = 0;

sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
sheet.addEventListener("close", () => document.body.prepend(note));

/** @type {(title: string) => boolean} */
export const isShowing = (title) => sheet.open && byId("sheet-title").textContent === title;

/** @type {(title: string, facts: unknown, build: () => import("./dom.js").Child[]) => void} */
export const showSheet = (title, facts, build) => {
  const isOther = !isShowing(title);
  byId("sheet-title").textContent = title;
  fill(byId("sheet-body"), [title, facts], build);
  if (!sheet.open) sheet.showModal();
  if (isOther) byId("sheet-body").scrollTop = 0;
  // An open dialog covers and silences everything outside it.
  sheet.append(note);
};

export const closeSheet = () => sheet.close();

/** @type {(text: string) => void} */
export const toast = (text) => {
  note.textContent = text.replace(/^./, (first) => first.toUpperCase());
  clearTimeout(timer);
  timer = window.setTimeout(() => note.replaceChildren(), TOAST_MS);
};
