// How each game is played, in the same words as at a terminal.

import { games } from "/catalogue.js";
import { h } from "./dom.js";
import { fill } from "./fill.js";
import { session } from "./session.js";
import { showSheet } from "./sheet.js";

const FAIRNESS =
  "This page comes from the host's machine, so it cannot check the deal for you. The terminal client, switch-client, does.";

/** @type {(title: string, paragraphs: string[], isOpen: boolean) => HTMLElement} */
const chapter = (title, paragraphs, isOpen) =>
  h(
    "details",
    { open: isOpen },
    h("summary", {}, title),
    ...paragraphs.map((text) => h("p", {}, text)),
  );

/** The game that is meant comes first, unfolded. @param {Wire.Kind | null} [kind] */
export const showRules = (kind) => {
  const meant = kind ?? session.table?.settings.is;
  const all = Object.entries(games).sort(([a], [b]) => Number(b === meant) - Number(a === meant));
  const chapters = () => [
    ...all.map(([word, { title, rules, module }]) =>
      chapter(title, [...rules, module.controls], word === meant),
    ),
    chapter("Fair deals", [FAIRNESS], false),
  ];
  showSheet({ title: "Rules", draw: (body) => fill(body, null, chapters) });
};
