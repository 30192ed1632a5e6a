// A field's size and placement: in words, and as the fields of a form.

import { h, input, select } from "/dom.js";
import { capitalised, counted } from "/phrases.js";

/** Rows, columns and mines. @type {Record<string, number[]>} */
const LEVELS = { beginner: [9, 9, 10], intermediate: [16, 16, 40], expert: [16, 30, 99] };
/** @type {Record<Wire.Placement, string>} */
const PLACEMENTS = {
  "no-guess": "no guessing",
  opening: "safe opening",
  anywhere: "mines anywhere",
};
const LONGEST_SIDE = 255;

/** @type {(field: Wire.Field) => string} */
export const describe = ({ size, placement }) => {
  const [rows, cols, mines] = size;
  const level = Object.keys(LEVELS).find((name) => `${LEVELS[name]}` === `${size}`);
  const shape = level ?? `${rows} by ${cols}, ${counted(mines, "mine")}`;
  return `${shape}, ${placement ? PLACEMENTS[placement] : "the host's layout"}`;
};

/** @type {(name: string, choices: string[][]) => HTMLSelectElement} */
const choice = (name, choices) => {
  const options = [["", "host's choice"], ...choices].map(([value, label]) =>
    h("option", { value }, capitalised(label)),
  );
  return select({ name }, options);
};

/** @type {(name: string, value: number, min: number) => HTMLInputElement} */
const number = (name, value, min) =>
  input({ name, type: "number", value, min, max: LONGEST_SIDE, required: true });

/** @type {GameModule["options"]} */
export const options = () => {
  const level = choice(
    "level",
    [...Object.keys(LEVELS), "custom"].map((name) => [name, name]),
  );
  const placement = choice("placement", Object.entries(PLACEMENTS));
  const [rows, cols, mines] = [
    number("rows", 20, 1),
    number("cols", 20, 1),
    number("mines", 60, 0),
  ];
  const custom = [
    h("label", {}, "Rows", rows),
    h("label", {}, "Columns", cols),
    h("label", {}, "Mine count", mines),
  ];
  const adapt = () => {
    const isCustom = level.value === "custom";
    for (const label of custom) label.hidden = !isCustom;
    for (const box of [rows, cols, mines]) box.disabled = !isCustom;
    mines.max = `${rows.valueAsNumber * cols.valueAsNumber - 1}`;
  };
  for (const field of [level, rows, cols]) field.addEventListener("input", adapt);
  adapt();
  /** @type {() => number[]} */
  const typed = () => [rows.valueAsNumber, cols.valueAsNumber, mines.valueAsNumber];
  return {
    fields: [h("label", {}, "Field", level), h("label", {}, "Placement", placement), ...custom],
    read: () => ({
      size: level.value === "custom" ? typed() : (LEVELS[level.value] ?? null),
      placement: /** @type {Wire.Placement} */ (placement.value) || null,
    }),
  };
};
