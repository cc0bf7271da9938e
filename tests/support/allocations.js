// Watches what the page allocates, in its WebAssembly and on the JavaScript heap.

import path from "node:path";
import { buildFolder } from "./server.js";

/** For `qek serve`: the page with its calls of malloc counted, which the shipped page is not. */
export const COUNTED_PAGE_ARGS = ["--web", path.join(buildFolder, "site-counted")];

/**
 * The first makes Chromium report its heap to the byte. The second spares the wait for 1,000 frames,
 * during which its stopgap for each call between WebAssembly and JavaScript allocates.
 */
export const WATCHING_FLAGS = [
  "--enable-precise-memory-info",
  "--js-flags=--wasm-wrapper-tiering-budget=10",
];

/**
 * @typedef {object} Allocations
 * @property {number} mallocs in all, the handling of packets included
 * @property {number[]} garbage the bytes that each frame put on the JavaScript heap
 */

// Runs in the page.
/** @param {number} frames @returns {Promise<Allocations>} */
async function watchFrames(frames) {
  const { countAllocations } = /** @type {any} */ (window);
  const heapBytes = () => /** @type {any} */ (performance).memory.usedJSHeapSize;
  const request = window.requestAnimationFrame;
  /** @type {number[]} */
  const garbage = [];
  const mallocsBefore = countAllocations();
  return new Promise((resolve) => {
    /** @type {FrameRequestCallback | undefined} */
    let nextFrame;
    /** @param {number} nowMs */
    const measure = (nowMs) => {
      const [draw, first, second] = [nextFrame, heapBytes(), heapBytes()];
      nextFrame = undefined;
      const [before, , after] = [heapBytes(), draw?.(nowMs), heapBytes()];
      // Asking costs a few bytes itself. A frame with a collection in it tells nothing.
      const bytes = after - before - (second - first);
      if (bytes >= 0) garbage.push(bytes);
      if (garbage.length < frames) return void request(measure);
      window.requestAnimationFrame = request;
      if (nextFrame) request(nextFrame);
      resolve({ mallocs: countAllocations() - mallocsBefore, garbage });
    };
    let hasBegun = false;
    window.requestAnimationFrame = (draw) => {
      nextFrame = draw;
      if (!hasBegun) request(measure);
      hasBegun = true;
      return 0;
    };
  });
}

/**
 * @param {import("./browser.js").Player} player
 * @param {number} frames
 */
export function watchAllocations(player, frames) {
  return player.page.evaluate(watchFrames, frames);
}
