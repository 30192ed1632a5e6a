// Cards on their way from one place to another. Nothing moves for somebody who asked for stillness.

const FLIGHT_MS = 460;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Flies a card, which lies in its new place already, there from `start`.
 * @type {(card: HTMLElement, start: DOMRect, delay?: number) => void}
 */
export const flyIn = (card, start, delay = 0) => {
  const end = card.getBoundingClientRect();
  if (stillness.matches || document.hidden || !end.width) return;
  const x = start.x + start.width / 2 - (end.x + end.width / 2);
  const y = start.y + start.height / 2 - (end.y + end.height / 2);
  const scale = start.width / end.width;
  const tilt = x > 0 ? 14 : -14;
  const at = (/** @type {number} */ part, /** @type {number} */ size) =>
    `translate(${x * part}px, ${y * part}px) rotate(${tilt * part}deg) scale(${size})`;
  const flight = card.animate(
    [
      { transform: at(1, scale), opacity: 0 },
      { transform: at(0.96, scale), opacity: 1, offset: 0.04 },
      { transform: at(0.4, Math.max(1, scale) * 1.15), offset: 0.6 },
      { transform: at(0, 1), opacity: 1 },
    ],
    { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" },
  );
  // A tap is meant for what lies under a flying card.
  card.style.pointerEvents = "none";
  flight.onfinish = () => card.style.removeProperty("pointer-events");
};
