// Lets the browser breathe in a fast game: frames that come close after one another are drawn as one.

const REST_MS = 16;

/** @type {(earlier: Frame, later: Frame) => Frame} */
const merge = (earlier, later) => ({
  ...earlier,
  ...later,
  changes: (later.tiles ? [] : (earlier.changes ?? [])).concat(later.changes ?? []),
  reports: (earlier.reports ?? []).concat(later.reports ?? []),
});

/** @type {(draw: (frame: Frame) => void) => (frame: Frame) => void} */
export const paced = (draw) => {
  /** @type {Frame | null} */
  let held = null;
  let isResting = false;
  const release = () => {
    const frame = held;
    [held, isResting] = [null, !!frame];
    if (!frame) return;
    try {
      draw(frame);
    } finally {
      setTimeout(release, REST_MS);
    }
  };
  return (frame) => {
    // A welcome begins a new connection, which tells everything again.
    held = held && !frame.welcome ? merge(held, frame) : frame;
    if (!isResting) release();
  };
};
