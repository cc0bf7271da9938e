// Which of the boxes on the screen lies next in a direction.

/** @typedef {Pick<DOMRect, "left" | "top" | "right" | "bottom">} Box */
/** @typedef {"Up" | "Down" | "Left" | "Right"} Direction */

/** In pixels: neighbours may overlap by their borders. */
const SLACK = 4;
/** A row counts for more than a column, so that no row is passed over. */
const VERTICAL_WEIGHT = 20;
/** Of several that lie right below, the nearest to the middle is chosen. */
const TIE_WEIGHT = 0.001;

/** @type {Record<Direction, (from: Box, to: Box) => number>} */
const GAPS = {
  Up: (from, to) => from.top - to.bottom,
  Down: (from, to) => to.top - from.bottom,
  Left: (from, to) => from.left - to.right,
  Right: (from, to) => to.left - from.right,
};

/**
 * @param {Box} from
 * @param {Direction} direction
 * @param {Box[]} boxes
 * @returns {number} an index, or -1 if none lies that way
 */
export function nearest(from, direction, boxes) {
  const distances = boxes.map((box) => {
    if (GAPS[direction](from, box) < -SLACK) return Infinity;
    const across = Math.max(GAPS.Left(from, box), GAPS.Right(from, box), -SLACK);
    const down = Math.max(GAPS.Up(from, box), GAPS.Down(from, box), -SLACK);
    const offCentre = Math.abs(box.left + box.right - from.left - from.right);
    return across + down * VERTICAL_WEIGHT + offCentre * TIE_WEIGHT;
  });
  const least = Math.min(...distances);
  return least === Infinity ? -1 : distances.indexOf(least);
}
