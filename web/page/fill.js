// Redraws a part of the page without spoiling what a player is doing in it.

import { h, present } from "./dom.js";
import { redraw } from "./frame.js";

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** A click is lost if its button is replaced between press and release. @type {Element | null} */
let pressed = null;
/** Named fields that the player has changed, and not yet sent. @type {WeakSet<EventTarget>} */
const edited = new WeakSet();

addEventListener("input", ({ target }) => target && edited.add(target));
addEventListener("submit", ({ target }) => {
  for (const field of fields(/** @type {Element} */ (target))) edited.delete(field);
});
addEventListener("pointerdown", ({ target }) => {
  pressed = /** @type {Element} */ (target).closest("button");
});
for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(type, () => {
    if (!pressed) return;
    pressed = null;
    setTimeout(redraw);
  });
}

/** @type {(of: Element) => string | null} */
const label = (of) => of.getAttribute("aria-label") ?? of.textContent;

/** @type {(node: Element) => HTMLInputElement[]} */
const fields = (node) => /** @type {HTMLInputElement[]} */ ([...node.querySelectorAll("[name]")]);

/** @type {(node: Element) => HTMLElement[]} */
const controls = (node) => [...node.querySelectorAll(/** @type {"a"} */ ("button, input, select"))];

/**
 * Rebuilds `node` if `facts` have changed. The focus, and what was typed or chosen, stay.
 * @type {(node: HTMLElement, facts: unknown, build: () => Words) => void}
 */
export const fill = (node, facts, build) => {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(node) === key || node.contains(pressed)) return;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement;
  const entered = fields(node).filter((field) => edited.has(field));
  node.replaceChildren(...present(build()));
  for (const field of fields(node)) {
    const before = entered.find(({ name }) => name === field.name);
    if (!before) continue;
    edited.add(field);
    field.value = before.value;
  }
  if (!focused || focused === node) return;
  controls(node)
    .find((now) => label(now) === label(focused))
    ?.focus({ preventScroll: true });
};

/**
 * Shows `words` in `node` if they differ from what is there, so that they are read aloud once.
 * @type {(node: HTMLElement, words: Words) => void}
 */
export const fillWith = (node, words) => {
  const made = h("p", {}, ...words);
  fill(node, made.innerHTML, () => [...made.childNodes]);
};
