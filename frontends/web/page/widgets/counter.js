// Shows how near a line of text is to its limit.

import { setText } from "./dom.js";

/** The count appears once this share of the limit is used. */
const SHOWN_FROM = 0.75;

/**
 * An input's own maxLength cuts a paste unannounced, and counts some characters twice.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} counter
 * @param {number} limit in characters
 * @returns {boolean} whether the text fits
 */
export function showCount(input, counter, limit) {
  const count = [...input.value.trim()].length;
  setText(counter, count < limit * SHOWN_FROM ? "" : `${count} of ${limit} characters`);
  counter.classList.toggle("over", count > limit);
  return count <= limit;
}
