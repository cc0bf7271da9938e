// Evens out how browsers and devices report the mouse.

/** One notch of a wheel reports at least this much. */
const NOTCH_PIXELS = 50;
/** A trackpad makes a step of this much travel, but never faster than the interval. */
const STEP_PIXELS = 100;
const STEP_INTERVAL_MS = 150;
/** After this long a pause, scrolling is a new gesture. */
const GESTURE_GAP_MS = 250;

/** A warp carries the hidden cursor from near the window's edge back to its middle. */
const WARP_SHARE_OF_WINDOW = 1 / 3;
const WARP_WITHIN_MS = 50;

/** Turns scrolling into steps: one for each notch of a wheel, a few for a swipe of a trackpad. */
export class WheelSteps {
  #pixels = 0;
  #isSwipe = false;
  #lastEventMs = -Infinity;
  #lastStepMs = -Infinity;

  /**
   * @param {Pick<WheelEvent, "deltaY" | "deltaMode" | "timeStamp">} event
   * @returns {number} -1 for up, 1 for down, or 0
   */
  step({ deltaMode, deltaY, timeStamp }) {
    if (deltaY === 0) return 0;
    const isNewGesture = timeStamp - this.#lastEventMs > GESTURE_GAP_MS;
    // A fast swipe has large deltas too, but small ones lead up to them.
    const isNotch = deltaMode !== 0 || (Math.abs(deltaY) >= NOTCH_PIXELS && !this.#isSwipe);
    this.#isSwipe = Math.abs(deltaY) < NOTCH_PIXELS || (this.#isSwipe && !isNewGesture);
    this.#lastEventMs = timeStamp;
    this.#pixels += deltaY;
    const isDue =
      Math.abs(this.#pixels) >= STEP_PIXELS && timeStamp - this.#lastStepMs >= STEP_INTERVAL_MS;
    if (!isNewGesture && !isNotch && !isDue) return 0;
    this.#pixels = 0;
    this.#lastStepMs = timeStamp;
    return Math.sign(deltaY);
  }
}

/** @typedef {Pick<MouseEvent, "movementX" | "movementY" | "timeStamp">} Move */

/**
 * Without raw input, some browsers report their own recentring of the locked cursor as movement:
 * a leap straight back against the way the mouse was going, which no hand could make.
 * @param {Move} previous
 * @param {Move} move
 * @param {number} width of the window
 * @param {number} height
 */
export function isCursorWarp(previous, move, width, height) {
  /** @type {(before: number, now: number, size: number) => boolean} */
  const leapsBack = (before, now, size) =>
    before * now < 0 && Math.abs(now) > size * WARP_SHARE_OF_WINDOW;
  return (
    move.timeStamp - previous.timeStamp < WARP_WITHIN_MS &&
    (leapsBack(previous.movementX, move.movementX, width) ||
      leapsBack(previous.movementY, move.movementY, height))
  );
}
