// Builds and finds elements. Strings always become text, never markup.

export const reducedMotion = matchMedia("(prefers-reduced-motion)");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export const group = (className, ...children) => element("div", { className }, ...children);

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Leaves the element alone if it says that already, which spares the browser a layout.
 * @param {HTMLElement} target
 * @param {string | number} text
 */
export function setText(target, text) {
  const { firstChild: node, lastChild } = target;
  // Changing a text costs less than replacing it.
  if (node !== lastChild || !(node instanceof Text)) target.textContent = String(text);
  else if (node.data !== String(text)) node.data = String(text);
}

/**
 * Texts for the numbers from 0 to `last`, made once so that a frame need make none. They are joined,
 * because a browser copies a concatenated string when it is first used.
 * @param {number} last
 * @param {(number: number) => (string | number)[]} partsFor
 */
export function textsUpTo(last, partsFor) {
  return Array.from({ length: last + 1 }, (_, number) => partsFor(number).join(""));
}

/** @typedef {{ name: string, colour: string }} PlayerLabel */

/**
 * A player's name in their colour. <bdi> keeps a right-to-left name from reordering its neighbours.
 * @param {PlayerLabel} player
 */
export function nameOf({ name, colour }) {
  const label = element("bdi", { className: "name" }, name);
  label.style.color = colour;
  return label;
}

/** @param {number} seconds */
export function formatClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
