// The box that a game's scene fills. It tells the scene its size, as `--w` and `--h`.

import { drawNow } from "./frame.js";

export class SceneBox {
  #node;
  #size = "";

  /** @param {HTMLElement} node Its size must not depend on what is in it. */
  constructor(node) {
    this.#node = node;
    new ResizeObserver(() => this.#measure() && drawNow()).observe(node);
  }

  /**
   * @param {HTMLElement | null} scene
   * @param {boolean} mayHaveMoved The page's layout has changed since the last frame.
   */
  show(scene, mayHaveMoved) {
    const isOther = scene !== this.#node.firstChild;
    if (isOther) this.#node.replaceChildren(...(scene ? [scene] : []));
    if (isOther || mayHaveMoved) this.#measure();
  }

  /** Returns whether the size has changed. */
  #measure() {
    const { clientWidth, clientHeight, style } = this.#node;
    const size = `${clientWidth} ${clientHeight}`;
    if (size === this.#size) return false;
    this.#size = size;
    style.setProperty("--w", `${clientWidth}px`);
    style.setProperty("--h", `${clientHeight}px`);
    return true;
  }
}
