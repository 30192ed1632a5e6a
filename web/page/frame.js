// When the page is drawn: once a frame, however many messages have come.

let paint = () => {};
let isDue = false;

/** @type {(draw: () => void) => void} */
export const drawWith = (draw) => {
  paint = draw;
};

export const drawNow = () => {
  isDue = false;
  paint();
};

const drawIfDue = () => isDue && drawNow();

export const redraw = () => {
  // A hidden tab gets no frames and late timers, and its title must still say whose turn it is.
  if (document.hidden) queueMicrotask(drawIfDue);
  else if (!isDue) requestAnimationFrame(drawIfDue);
  isDue = true;
};

document.addEventListener("visibilitychange", drawNow);
