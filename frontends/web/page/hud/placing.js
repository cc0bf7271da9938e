// Puts a label at a point on the screen, and makes no garbage.

import { textsUpTo } from "../widgets/dom.js";

const STEPS = 4000;
/** On a phone, vh counts what the browser's bars cover. */
const HEIGHT_UNIT = CSS.supports("top:1dvh") ? "dvh)" : "vh)";
/** Two properties share the move, so that each needs only one number. */
const ACROSS = textsUpTo(STEPS, (x) => [(100 * x) / STEPS, "vw"]);
const DOWN = textsUpTo(STEPS, (y) => [
  "translate(-50%, -100%) translateY(",
  (100 * y) / STEPS,
  HEIGHT_UNIT,
]);

/**
 * @param {HTMLElement} label
 * @param {number} x in steps across the screen
 * @param {number} y
 */
export function place(label, x, y) {
  label.style.translate = ACROSS[x];
  label.style.transform = DOWN[y];
}
