// Builds elements. Strings become text nodes, so nothing that a player types can become markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const box = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(children: Words) => (Node | string)[]} */
export const present = (children) => children.flatMap((child) => child || []);

/** @type {<T extends HTMLElement | SVGElement>(node: T, set: Attributes, kids: Words) => T} */
const dress = (node, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    // The page's security policy allows styles only by this route.
    if (name.startsWith("--")) node.style.setProperty(name, `${value}`);
    else if (value !== null && value !== false) node.setAttribute(name, `${value}`);
  }
  node.append(...present(children));
  return node;
};

/**
 * `spec` is a tag and its classes, as in `p.note`.
 * @type {(spec: string, attributes?: Attributes, ...children: Words) => HTMLElement}
 */
export const h = (spec, attributes = {}, ...children) => {
  const [tag, ...classes] = spec.split(".");
  const all = { class: classes.join(" ") || null, ...attributes };
  return dress(document.createElement(tag), all, children);
};

/** @type {(tag: string, attributes: Attributes, ...children: Words) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(name: string) => SVGElement} */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** @type {(label: string, act: () => void, attributes?: Attributes, art?: string) => HTMLElement} */
export const button = (label, act, attributes = {}, art = "") => {
  const node = h(
    "button",
    { type: "button", ...attributes },
    art && icon(art),
    h("span", {}, label),
  );
  node.addEventListener("click", () => act());
  return node;
};

/** Its label is read aloud, and not shown. @type {(label: string, act: () => void, art: string) => HTMLElement} */
export const iconButton = (label, act, art) => {
  const node = h("button", { type: "button", "aria-label": label }, icon(art));
  node.addEventListener("click", () => act());
  return node;
};

/** @type {(attributes: Attributes) => HTMLInputElement} */
export const input = (attributes) => /** @type {HTMLInputElement} */ (h("input", attributes));

/** @type {(attributes: Attributes, options: HTMLElement[]) => HTMLSelectElement} */
export const select = (attributes, options) =>
  /** @type {HTMLSelectElement} */ (h("select", attributes, ...options));

/** @type {(form: HTMLElement, act: (event: SubmitEvent) => void) => void} */
export const onSubmit = (form, act) =>
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event);
  });

/** No person can take such a name. @type {(name: string) => boolean} */
export const isBot = (name) => name.endsWith(" (bot)");

/** @type {(name: string) => HTMLElement} */
export const avatar = (name) => {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 0);
  const face = isBot(name) ? icon("bot") : letters[0].toUpperCase();
  return h("span.avatar", { "aria-hidden": "true", "--hue": hue }, face);
};
