// The form that says what to play: for a new table, or for this table's next game.

import { games } from "/catalogue.js";
import { h, icon, input, onSubmit } from "./dom.js";

export const KINDS = /** @type {Wire.Kind[]} */ (Object.keys(games));

/** @type {(kind: Wire.Kind) => HTMLElement} */
export const badge = (kind) =>
  h("span.badge", { "--hue": 150 + 137 * KINDS.indexOf(kind) }, icon(kind));

/** With whatever options the host has chosen. @type {(kind: Wire.Kind) => Wire.Order} */
export const usualOrder = (kind) => ({
  kind,
  options: /** @type {Wire.Options} */ ({}),
  seats: null,
  private: false,
});

/** @type {(kind: Wire.Kind, isChosen: boolean) => HTMLElement} */
const choice = (kind, isChosen) =>
  h(
    "label",
    {},
    h("input.unseen", { type: "radio", name: "game", value: kind, checked: isChosen }),
    h(
      "span.choice",
      {},
      badge(kind),
      h("span", {}, h("b", {}, games[kind].title), h("small", {}, games[kind].summary)),
    ),
  );

/**
 * Without a `current` game, it is for a new table.
 * @type {(current: Wire.Kind | null, place: (order: Wire.Order) => void) => HTMLElement}
 */
export const orderForm = (current, place) => {
  let kind = current ?? KINDS[0];
  /** @type {ReturnType<GameModule["options"]>} */
  let options;
  const seats = input({ type: "number", placeholder: "Any" });
  const secret = input({ type: "checkbox" });
  const fields = h("div.options");
  const showOptions = () => {
    options = games[kind].module.options();
    seats.min = `${games[kind].fewest}`;
    seats.max = `${games[kind].most}`;
    fields.replaceChildren(...options.fields, h("label", {}, "Seats", seats));
  };
  const choices = KINDS.map((each) => choice(each, each === kind));
  const picker = h("fieldset.choices", { "aria-label": "Games" }, ...choices);
  picker.addEventListener("change", ({ target }) => {
    kind = /** @type {Wire.Kind} */ (/** @type {HTMLInputElement} */ (target).value);
    showOptions();
  });
  showOptions();

  const form = h(
    "form.order",
    {},
    picker,
    fields,
    !current && h("label.row", {}, secret, "Private: only by link or code"),
    h("button.primary", { type: "submit" }, current ? "Play this next" : "Create table"),
  );
  onSubmit(form, () =>
    place({
      kind,
      options: /** @type {Wire.Options} */ (options.read()),
      seats: seats.value ? seats.valueAsNumber : null,
      private: secret.checked,
    }),
  );
  return form;
};
