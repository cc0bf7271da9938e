// The lists, notes and badges that the Rooms and Players tabs are made of.

import { keepingFocus } from "./buttons.js";
import { element } from "./dom.js";

/** @typedef {Node | string} Child */

/** @type {(...children: Child[]) => HTMLElement} */
export const note = (...children) => element("p", { className: "note" }, ...children);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const badge = (text, kind = "") => element("span", { className: `badge ${kind}` }, text);

/**
 * What a player wrote, kept from reordering the words around it.
 * @param {string} text
 */
export const quoted = (text) => element("bdi", {}, text);

/** @type {(key: string, ...children: Child[]) => HTMLElement} */
export function listItem(key, ...children) {
  const item = element("li", {}, ...children);
  item.dataset.key = key;
  return item;
}

/**
 * Replaces the children that differ, and only those, since one that is replaced loses its click and
 * its selection.
 * @param {HTMLElement} parent
 * @param {Element[]} children whose listeners depend on nothing that their markup does not show
 */
export function showChildren(parent, children) {
  const unused = new Set(parent.children);
  const wanted = children.map((child) => {
    const same = [...unused].find((old) => old.isEqualNode(child));
    return same && unused.delete(same) ? same : child;
  });
  keepingFocus(parent, () => {
    for (const old of unused) old.remove();
    for (const [index, child] of wanted.entries()) {
      if (parent.children[index] !== child)
        parent.insertBefore(child, parent.children[index] ?? null);
    }
  });
}
