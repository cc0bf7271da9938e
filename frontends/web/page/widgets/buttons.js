// Buttons, and keeping the keyboard or a gamepad on one that is made afresh.

import { element } from "./dom.js";

/**
 * Its name tells it from its neighbours, and stays the same when its label changes.
 * @type {(name: string, label: string, onclick: () => unknown) => HTMLButtonElement}
 */
export const button = (name, label, onclick) => element("button", { name, onclick }, label);

/** @type {<Target extends HTMLElement>(target: Target, isPressed: boolean) => Target} */
export function pressed(target, isPressed) {
  target.setAttribute("aria-pressed", String(isPressed));
  return target;
}

/**
 * The focus stays on the button of the same name, in the row of the same `data-key`.
 * @param {HTMLElement} parent
 * @param {() => void} rebuild replaces what is in it
 */
export function keepingFocus(parent, rebuild) {
  /** @param {Element} each */
  const placeOf = (each) =>
    `${each.getAttribute("name")} ${each.closest("[data-key]")?.getAttribute("data-key")}`;
  const find = (/** @type {(each: Element) => boolean} */ matches) =>
    [...parent.querySelectorAll("button")].find(matches);
  const focused = find((each) => each === document.activeElement);
  const place = focused && placeOf(focused);
  rebuild();
  if (focused) find((each) => placeOf(each) === place)?.focus({ preventScroll: true });
}
