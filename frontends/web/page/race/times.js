// How a run's times and medals are shown.

import { element, formatClock } from "../widgets/dom.js";

/** @param {number} milliseconds */
export function formatRunTime(milliseconds) {
  const fraction = String(milliseconds % 1000).padStart(3, "0");
  return `${formatClock(Math.floor(milliseconds / 1000))}.${fraction}`;
}

/** @type {(milliseconds: number) => string} */
export const formatSeconds = (milliseconds) => (milliseconds / 1000).toFixed(3);

/**
 * Green when ahead and red when behind, and signed for those who cannot tell the two apart.
 * @param {number} milliseconds
 * @param {number | undefined} against
 */
export function gapTo(milliseconds, against) {
  if (against === undefined) return "";
  const gap = milliseconds - against;
  const [sign, kind] = [
    ["−", "ahead"],
    ["±", "level"],
    ["+", "behind"],
  ][Math.sign(gap) + 1];
  return element("span", { className: `gap ${kind}` }, sign + formatSeconds(Math.abs(gap)));
}

/** @param {string | undefined} medal */
export function medalOf(medal) {
  const title = medal ? `${medal} medal` : "";
  return element("i", { className: `medal ${medal ?? "none"}`, title }, medal?.[0] ?? "");
}

/**
 * @param {string} className
 * @param {(Node | string | number)[]} cells
 */
export function tableRow(className, cells) {
  const cellOf = (/** @type {Node | string | number} */ cell) =>
    element("td", {}, cell instanceof Node ? cell : String(cell));
  return element("tr", { className }, ...cells.map(cellOf));
}
