// Evens out how browsers and devices report the mouse.

/** One notch of a wheel reports at least this much. On macOS it is from 4 up, by the wheel's speed. */
const NOTCH_PIXELS = 50;
const SMALLEST_NOTCH_PIXELS = 4;
/** A trackpad reports in every frame, which is more often than a finger turns notches. */
const SHORTEST_NOTCH_GAP_MS = 25;
/** What Chromium and Safari give in `wheelDelta` for a notch. For a trackpad it is three a pixel. */
const NOTCH_WHEEL_DELTA = 120;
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
   * @param {Pick<WheelEvent, "deltaX" | "deltaY" | "deltaMode" | "shiftKey" | "timeStamp"> & { wheelDelta?: number }} event
   * @returns {number} -1 for up, 1 for down, or 0
   */
  step({ deltaMode, deltaX, deltaY, shiftKey, timeStamp, wheelDelta = 0 }) {
    // With Shift, which is how the editor flies fast, a wheel scrolls sideways.
    const delta = deltaY || (shiftKey ? deltaX : 0);
    if (!delta) return 0;
    const pixels = Math.abs(delta);
    const gapMs = timeStamp - this.#lastEventMs;
    const isNewGesture = gapMs > GESTURE_GAP_MS;
    // A fast swipe has large deltas too, but small ones lead up to them.
    const looksLikeSwipe =
      pixels < SMALLEST_NOTCH_PIXELS || (pixels < NOTCH_PIXELS && gapMs < SHORTEST_NOTCH_GAP_MS);
    this.#isSwipe = looksLikeSwipe || (this.#isSwipe && !isNewGesture);
    const isCounted =
      wheelDelta !== 0 && wheelDelta % NOTCH_WHEEL_DELTA === 0 && wheelDelta !== -3 * delta;
    const isNotch = deltaMode !== 0 || isCounted || !this.#isSwipe;
    this.#lastEventMs = timeStamp;
    this.#pixels += delta;
    const isDue =
      Math.abs(this.#pixels) >= STEP_PIXELS && timeStamp - this.#lastStepMs >= STEP_INTERVAL_MS;
    if (!isNewGesture && !isNotch && !isDue) return 0;
    this.#pixels = 0;
    this.#lastStepMs = timeStamp;
    return Math.sign(delta);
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
