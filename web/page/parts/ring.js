// Where the seats go on a felt of a given size, and how large they can be.

/** @typedef {{x: number, y: number, heading: number}} Point In pixels from the middle, and radians. */

/**
 * @typedef {object} Ring
 * @property {"round" | "packed" | "row"} shape `packed` has no room for names, and `row` none for
 *   a circle, so that its seats stand along the top.
 * @property {number} unit The seats' font size, in pixels.
 * @property {Point[]} points Clockwise from the bottom: a seat, its arrow, the next seat…
 * @property {number} span The width that the seats leave free, in pixels.
 * @property {number} tall The height that they leave free.
 */

/** The room that a seat takes with its name and without, in units. */
const NAMED = { x: 6, y: 4.7 };
const NAMELESS = { x: 2.7, y: 2.7 };
const SMALLEST_NAMED_UNIT = 9.5;
/** In pixels. */
const SMALLEST_CIRCLE = { x: 280, y: 235 };
const NARROWEST_IN_A_ROW = 27;
const SAMPLES = 480;

/**
 * Points evenly round a rounded rectangle, and how many seats of size `room` fit on it. The more
 * seats, the squarer it is.
 * @type {(width: number, height: number, count: number, room: typeof NAMED) => {fits: number, points: Point[]}}
 */
const track = (width, height, count, room) => {
  const across = Math.min(
    width / 2 - room.x * (width > 600 && count <= 13 ? 0.8 : 0.56),
    count > 13 ? width : height * 0.85,
  );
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
    const next = Math.max(
      1,
      line.findIndex((point) => point.gone >= gone),
    );
    const [from, to] = [line[next - 1], line[next]];
    const part = (gone - from.gone) / (to.gone - from.gone);
    const [x, y] = [to.x - from.x, to.y - from.y];
    return { x: from.x + x * part, y: from.y + y * part, heading: Math.atan2(y, x) };
  });
  return { fits, points };
};

/**
 * One row from the left; or, where that would be tight, two that make a flat circle.
 * @type {(width: number, height: number, count: number) => Ring}
 */
const row = (width, height, count) => {
  const lines = count * 42 > width && height > 200 ? 2 : 1;
  const perLine = Math.ceil(count / lines);
  const step = (width - 12) / perLine;
  const unit = Math.min(12, step / NAMED.y);
  const points = Array.from({ length: 2 * count }, (_, index) => {
    const line = Math.floor(index / (2 * perLine));
    const x = (step * ((index % (2 * perLine)) + 1 - perLine)) / 2;
    const y = unit * (2.5 + line * 4.2 + (index % 2) * 1.9) - height / 2;
    return { x: line ? -x : x, y, heading: line * Math.PI };
  });
  return { shape: "row", unit, points, span: width, tall: height - (0.4 + lines * 4.2) * unit };
};

/** @type {(width: number, height: number, count: number) => Ring} */
export const ring = (width, height, count) => {
  const isCramped = height < SMALLEST_CIRCLE.y || width < SMALLEST_CIRCLE.x;
  if (isCramped && count * NARROWEST_IN_A_ROW <= width) return row(width, height, count);
  let unit = Math.max(11.5, Math.min(width, height) * 0.038);
  let size = NAMED;
  for (;;) {
    const { fits, points } = track(width, height, count, { x: size.x * unit, y: size.y * unit });
    if (fits >= count * 1.06 || unit < 4) {
      const [span, tall] = [width - 1.92 * size.x * unit, height - 2.04 * size.y * unit];
      return { shape: size === NAMED ? "round" : "packed", unit, points, span, tall };
    }
    unit *= 0.96;
    if (unit < SMALLEST_NAMED_UNIT) size = NAMELESS;
  }
};
