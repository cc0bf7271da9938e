// The canvas and the main loop.

import * as core from "./core.js";
import { byId } from "./dom.js";
import { countFrame } from "./netgraph.js";

/** A hidden tab gets no frames, so a timer keeps it up with the game. Browsers allow one a second. */
const HIDDEN_INTERVAL_MS = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
const cssSize = { width: innerWidth, height: innerHeight };
let lastFrameMs = 0;

/** @returns {boolean} false if the browser has no WebGL */
export function start() {
  if (!core.call("start_graphics")) return false;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks the browser to restore it
    core.call("stop_graphics");
    byId("graphics-lost").hidden = false;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    byId("graphics-lost").hidden = Boolean(core.call("start_graphics"));
  });
  new ResizeObserver(([{ contentRect }]) => {
    cssSize.width = contentRect.width;
    cssSize.height = contentRect.height;
  }).observe(canvas);

  lastFrameMs = performance.now();
  requestAnimationFrame(onFrame);
  setInterval(() => {
    if (document.hidden) core.call("run_hidden", secondsUntil(performance.now()));
  }, HIDDEN_INTERVAL_MS);
  return true;
}

/** @param {number} nowMs */
function onFrame(nowMs) {
  const [seconds, startedMs] = [secondsUntil(nowMs), performance.now()];
  fitCanvas();
  core.call("run_frame", seconds, canvas.width, canvas.height);
  countFrame(seconds * 1000, performance.now() - startedMs);
  requestAnimationFrame(onFrame);
}

/** @param {number} nowMs */
function secondsUntil(nowMs) {
  const elapsedMs = Math.max(0, nowMs - lastFrameMs);
  lastFrameMs += elapsedMs;
  return elapsedMs / 1000;
}

// Checked every frame, because no event tells of a move to a screen with another pixel ratio.
function fitCanvas() {
  const width = Math.max(1, Math.round(cssSize.width * devicePixelRatio));
  const height = Math.max(1, Math.round(cssSize.height * devicePixelRatio));
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
