// Redraws a part of the page without spoiling what a player is doing in it.

import { present } from "./dom.js";

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** A click is lost if its button is replaced between press and release. @type {Element | null} */
let pressed = null;
/** @type {Map<Element, () => void>} */
const postponed = new Map();
/** Fields that the player has changed, and not yet sent. @type {WeakSet<EventTarget>} */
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
    pressed = null;
    setTimeout(() => [...postponed.values()].map((redraw) => redraw()));
  });
}

/** @type {(of: Element) => string | null} */
const label = (of) => of.getAttribute("aria-label") ?? of.textContent;

/** @type {(node: Element) => HTMLInputElement[]} */
const fields = (node) => /** @type {HTMLInputElement[]} */ ([...node.querySelectorAll("[name]")]);

/**
 * Rebuilds `node` if `facts` have changed. The focus, and what was typed or chosen, stay.
 * @type {(node: HTMLElement, facts: unknown, build: () => Words) => void}
 */
export const fill = (node, facts, build) => {
  const key = JSON.stringify(facts);
  postponed.delete(node);
  if (drawnFrom.get(node) === key) return;
  if (node.contains(pressed)) return void postponed.set(node, () => fill(node, facts, build));
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement;
  const entered = fields(node).filter((field) => edited.has(field));
  node.replaceChildren(...present(build()));
  for (const field of fields(node)) {
    const before = entered.find(({ name }) => name === field.name);
    if (!before) continue;
    edited.add(field);
    field.value = before.value;
    field.setSelectionRange?.(before.selectionStart, before.selectionEnd);
  }
  if (!focused || focused === node) return;
  const controls = [...node.querySelectorAll("button"), ...fields(node)];
  (controls.find((now) => label(now) === label(focused)) ?? node).focus({ preventScroll: true });
};
