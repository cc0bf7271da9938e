// What the Rooms and Players tabs are made of.

import { element } from "../dom.js";

/** @typedef {Node | string} Child */

/**
 * Its name tells it from its neighbours, and stays the same when its label changes.
 * @type {(name: string, label: string, onclick: () => unknown) => HTMLButtonElement}
 */
export const button = (name, label, onclick) => element("button", { name, onclick }, label);

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const group = (className, ...children) => element("div", { className }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const note = (...children) => element("p", { className: "note" }, ...children);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const badge = (text, kind = "") => element("span", { className: `badge ${kind}` }, text);

/**
 * What a player wrote, kept from reordering the words around it.
 * @param {string} text
 */
export const quoted = (text) => element("bdi", {}, text);

/** @type {(target: HTMLElement, isPressed: boolean) => HTMLElement} */
export function pressed(target, isPressed) {
  target.setAttribute("aria-pressed", String(isPressed));
  return target;
}

/** @type {(key: string, ...children: Child[]) => HTMLElement} */
export function listItem(key, ...children) {
  const item = element("li", {}, ...children);
  item.dataset.key = key;
  return item;
}

/**
 * Replaces the children that differ, and only those, since one that is replaced loses its click and
 * its selection. The keyboard stays on the button of the same name in the item of the same key.
 * @param {HTMLElement} parent
 * @param {Element[]} children whose listeners depend on nothing that their markup does not show
 */
export function showChildren(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.closest("li")?.dataset.key;
  const unused = new Set(parent.children);
  const wanted = children.map((child) => {
    const same = [...unused].find((old) => old.isEqualNode(child));
    return same && unused.delete(same) ? same : child;
  });
  for (const old of unused) old.remove();
  for (const [index, child] of wanted.entries()) {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  }
  if (!(focused instanceof HTMLButtonElement) || focused === document.activeElement) return;
  [...parent.querySelectorAll("button")]
    .find((each) => each.name === focused.name && each.closest("li")?.dataset.key === key)
    ?.focus({ preventScroll: true });
}
