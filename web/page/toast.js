// A passing word about something that did not work. It lies over the log, where it hides no control.

import { byId, present } from "./dom.js";

const SHOWN_MS = 4000;

let timer = 0;

/** Empty words take the last ones away. @type {(words: Words) => void} */
export const toast = (words) => {
  byId("toast").replaceChildren(...present(words));
  clearTimeout(timer);
  timer = window.setTimeout(() => byId("toast").replaceChildren(), SHOWN_MS);
};
