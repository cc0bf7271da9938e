// The canvas and the main loop.

import * as core from "./core.js";
import { byId } from "./dom.js";
import * as netgraph from "./hud/netgraph.js";

/** A hidden tab gets no frames, so a timer keeps it up with the game. Browsers allow one a second. */
const HIDDEN_INTERVAL_MS = 1000;
const REFIT_INTERVAL_MS = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
const cssSize = { width: innerWidth, height: innerHeight };
let isFitted = false;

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
    isFitted = false;
  }).observe(canvas);
  // No event can be relied on to tell of a move to a screen with another pixel ratio.
  setInterval(() => (isFitted = false), REFIT_INTERVAL_MS);

  requestAnimationFrame(onFrame);
  setInterval(() => {
    if (document.hidden) core.call("run_hidden", performance.now());
  }, HIDDEN_INTERVAL_MS);
  return true;
}

/** @param {number} nowMs */
function onFrame(nowMs) {
  if (!isFitted) fitCanvas();
  netgraph.startFrame();
  core.call("run_frame", nowMs, canvas.width, canvas.height);
  netgraph.endFrame(nowMs);
  requestAnimationFrame(onFrame);
}

// Just before drawing, since a new size blanks the canvas.
function fitCanvas() {
  isFitted = true;
  const width = Math.max(1, Math.round(cssSize.width * devicePixelRatio));
  const height = Math.max(1, Math.round(cssSize.height * devicePixelRatio));
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
