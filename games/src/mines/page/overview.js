// The whole of a field that is too large for the screen: what is open, which part is in view, and
// where the others are. A touch on it goes there.

import { avatar, h } from "/dom.js";
import { fill } from "/fill.js";
import { EXPLODED, FLAGGED, HIDDEN, MINE, WRONG_FLAG } from "./field.js";

const OPEN = [245, 238, 220, 255];
/** @type {Record<number, number[]>} */
const COLOURS = {
  [HIDDEN]: [42, 134, 95, 255],
  [FLAGGED]: [240, 50, 63, 255],
  [WRONG_FLAG]: [240, 50, 63, 255],
  [MINE]: [27, 31, 39, 255],
  [EXPLODED]: [255, 0, 0, 255],
};
/** A whole pixel for each tile, in the machine's own byte order. */
const PIXELS = new Uint32Array(
  Uint8Array.from(Array.from({ length: EXPLODED + 1 }, (_, tile) => COLOURS[tile] ?? OPEN).flat())
    .buffer,
);

/** @type {(part: number) => string} */
const percent = (part) => `${100 * part}%`;

export class Overview {
  #canvas = /** @type {HTMLCanvasElement} */ (h("canvas"));
  #window = h("i");
  #pins = h("div");
  element = h(
    "div.overview",
    { role: "img", "aria-label": "The whole field", "data-rapid": "" },
    this.#canvas,
    this.#window,
    this.#pins,
  );
  #field;
  #painted = -1;

  /** @param {import("./field.js").Field} field @param {(place: number[]) => void} go */
  constructor(field, go) {
    this.#field = field;
    this.#canvas.width = field.cols;
    this.#canvas.height = field.rows;
    this.element.style.setProperty("--shape", `${field.cols / field.rows}`);
    const follow = (/** @type {PointerEvent} */ { buttons, clientX, clientY }) => {
      if (!buttons) return;
      const { x, y, width, height } = this.#canvas.getBoundingClientRect();
      go([(field.rows * (clientY - y)) / height, (field.cols * (clientX - x)) / width]);
    };
    this.element.addEventListener("pointerdown", follow);
    this.element.addEventListener("pointermove", follow);
  }

  /** @param {import("./grid.js").View} view @param {{name: string, cell: number}[]} pins */
  draw(view, pins) {
    const { rows, cols, tiles, version } = this.#field;
    Object.assign(this.#window.style, {
      top: percent(Math.max(0, view.top) / rows),
      left: percent(Math.max(0, view.left) / cols),
      height: percent(Math.min(1, view.rows / rows)),
      width: percent(Math.min(1, view.cols / cols)),
    });
    fill(this.#pins, pins, () =>
      pins.map(({ name, cell }) => {
        const [row, col] = this.#field.placeOf(cell);
        const dot = avatar(name);
        dot.style.top = percent((row + 0.5) / rows);
        dot.style.left = percent((col + 0.5) / cols);
        return dot;
      }),
    );
    if (version === this.#painted) return;
    this.#painted = version;
    const image = new ImageData(cols, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < tiles.length; cell++) pixels[cell] = PIXELS[tiles[cell]];
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}
