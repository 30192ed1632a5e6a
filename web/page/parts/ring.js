// Where the seats go on a felt of a given size, and how large they can be.

/** @typedef {{x: number, y: number, heading: number}} Point In pixels from the middle, and radians. */

/**
 * @typedef {object} Ring
 * @property {"round" | "packed" | "row"} shape `packed` has no room for names, and `row` none for
 *   a circle, so that its seats stand along the top.
 * @property {number} unit The seats' font size, in pixels.
 * @property {Point[]} points Clockwise from the bottom: a seat, the gap after it, the next seat…
 */

/** The room that a seat takes with its name and without, in units. */
const NAMED = { x: 6, y: 4.7 };
const NAMELESS = { x: 2.7, y: 2.7 };
const SMALLEST_NAMED_UNIT = 9.5;
const LOWEST_CIRCLE = 215;
const LONGEST_ROW = 8;
const SAMPLES = 480;

/**
 * Points evenly round a rounded rectangle, and how many seats of size `room` fit on it. The more
 * seats, the squarer it is.
 * @type {(width: number, height: number, count: number, room: typeof NAMED) => {fits: number, points: Point[]}}
 */
const track = (width, height, count, room) => {
  const across = Math.min(width / 2 - room.x * 0.56, count > 13 ? width : height * 0.85);
  const down = height / 2 - room.y * 0.58;
  const bulge = (/** @type {number} */ part) =>
    Math.sign(part) * Math.abs(part) ** (count > 13 ? 0.42 : 0.8);
  const line = [{ x: 0, y: down, gone: 0 }];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const angle = (2 * Math.PI * sample) / SAMPLES;
    const x = -across * bulge(Math.sin(angle));
    const y = down * bulge(Math.cos(angle));
    const last = line[sample - 1];
    const step = Math.max(Math.abs(x - last.x) / room.x, Math.abs(y - last.y) / room.y);
    line.push({ x, y, gone: last.gone + step });
  }
  const fits = line[SAMPLES].gone;
  const points = Array.from({ length: 2 * count }, (_, index) => {
    const gone = (fits * index) / (2 * count);
    const next = Math.max(1, line.findIndex((point) => point.gone >= gone));
    const [from, to] = [line[next - 1], line[next]];
    const part = (gone - from.gone) / (to.gone - from.gone);
    const [x, y] = [to.x - from.x, to.y - from.y];
    return { x: from.x + x * part, y: from.y + y * part, heading: Math.atan2(y, x) };
  });
  return { fits, points };
};

/** @type {(width: number, height: number, count: number) => Ring} */
const row = (width, height, count) => {
  const step = (width - 12) / count;
  const unit = Math.max(8, Math.min(12, step / 5));
  const y = unit * 2.5 - height / 2;
  const points = Array.from({ length: 2 * count }, (_, index) => ({
    x: (step * (index + 1 - count)) / 2,
    y,
    heading: 0,
  }));
  return { shape: "row", unit, points };
};

/** @type {(width: number, height: number, count: number) => Ring} */
export const ring = (width, height, count) => {
  if (height < LOWEST_CIRCLE && count <= LONGEST_ROW) return row(width, height, count);
  let unit = Math.max(11.5, Math.min(width, height) * 0.038);
  let size = NAMED;
  for (;;) {
    const { fits, points } = track(width, height, count, { x: size.x * unit, y: size.y * unit });
    if (fits >= count * 1.06 || unit < 4) {
      return { shape: size === NAMED ? "round" : "packed", unit, points };
    }
    unit *= 0.96;
    if (unit < SMALLEST_NAMED_UNIT) size = NAMELESS;
  }
};
