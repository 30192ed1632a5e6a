// One gesture is one act. For a moment after a tap an unseen shield lies on that spot, so a second
// tap cannot reach whatever has come there since. A held or doubled key is dropped likewise.

import { h } from "./dom.js";
import { redraw } from "./frame.js";

const SETTLE_MS = 400;
/** A finger that tapped this recently may be on its way down again. */
const BUSY_MS = 700;
const FINGER_PX = 64;

const shield = h("div.shield");
/** What the gesture that may still be going on was made with. @type {"pointer" | "key" | null} */
let unsettled = null;
let timer = 0;
let pressedAt = Number.NEGATIVE_INFINITY;
let isKeyLatest = false;
let wasDisabled = false;
/** @type {{x: number, y: number, width: number, height: number} | null} */
let spot = null;

/** False while a finger may still be tapping. */
export const isSteady = () => !unsettled;

const steady = () => {
  unsettled = null;
  shield.remove();
  redraw();
};

/** @param {"pointer" | "key"} by */
const unsettle = (by) => {
  unsettled = by;
  clearTimeout(timer);
  timer = window.setTimeout(steady, SETTLE_MS);
};

/** An open dialog lies over everything outside it, so the shield must be in the topmost. */
export const raiseShield = () => {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (unsettled === "pointer" && shield.parentNode !== top) top.append(shield);
};

/** @param {NonNullable<typeof spot>} box */
const cover = ({ x, y, width, height }) => {
  Object.assign(shield.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  unsettle("pointer");
  raiseShield();
};

/** The screen has changed by itself. If the player was busy, none of it is live for a moment. */
export const brace = () => {
  if (!unsettled && performance.now() - pressedAt > BUSY_MS) return;
  if (isKeyLatest) unsettle("key");
  else cover({ x: 0, y: 0, width: innerWidth, height: innerHeight });
  redraw();
};

/** @param {Event} event */
const drop = (event) => {
  event.preventDefault();
  event.stopPropagation();
};

/** @type {(event: Event, selector: string) => Element | null} */
const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {PointerEvent} event */
const press = (event) => {
  pressedAt = performance.now();
  isKeyLatest = false;
  wasDisabled = !!within(event, "[aria-disabled=true]");
  if (event.target === shield) unsettle("pointer");
};

/** @param {MouseEvent} event */
const beforeClick = (event) => {
  const isPointer = event.detail > 0;
  spot = null;
  if (within(event, "[aria-disabled=true]") || (isPointer && wasDisabled)) return drop(event);
  if (!isPointer || within(event, "[data-repeat]")) return;
  const x = event.clientX - FINGER_PX / 2;
  const y = event.clientY - FINGER_PX / 2;
  spot = within(event, "[data-rapid] *")?.getBoundingClientRect() ?? null;
  if (within(event, "button") || event.target instanceof HTMLDialogElement) {
    spot ??= { x, y, width: FINGER_PX, height: FINGER_PX };
  }
};

/** @param {MouseEvent} event */
const afterClick = (event) => {
  if (spot) cover(spot);
  else if (isKeyLatest && !within(event, "[data-rapid], [data-repeat], form")) unsettle("key");
  // Among rapid targets only the tapped one is shielded, so nothing else need be drawn as dead.
  if (!within(event, "[data-rapid]")) redraw();
};

/** @param {KeyboardEvent} event */
const keyDown = (event) => {
  const isTyping = !!within(event, "input, select");
  if (event.key !== "Enter" && (event.key !== " " || isTyping)) {
    // Whoever moves the focus has seen where it is.
    if (unsettled === "key") steady();
    return;
  }
  if (within(event, "[data-repeat]")) return;
  if (event.repeat || (unsettled === "key" && !isTyping)) drop(event);
  if (unsettled === "key") unsettle("key");
  pressedAt = isTyping ? Number.NEGATIVE_INFINITY : performance.now();
  isKeyLatest = true;
};

addEventListener("pointerdown", press, true);
addEventListener("click", beforeClick, true);
addEventListener("click", afterClick);
addEventListener("keydown", keyDown, true);
// A press on the shield must not take the focus, or select text.
shield.addEventListener("mousedown", drop);
shield.addEventListener("contextmenu", drop);

export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
