// The canvases and the main loop. The game and the viewer each draw on a canvas of their own.

import * as core from "./core.js";
import * as screens from "./screens.js";
import { byId } from "./widgets/dom.js";

/** @typedef {{ startFrame(): void, endFrame(nowMs: number): void }} Timer */

/** A hidden tab gets no frames, so a timer keeps it up with the game. Browsers allow one a second. */
const HIDDEN_INTERVAL_MS = 1000;
const REFIT_INTERVAL_MS = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
const viewerCanvas = /** @type {HTMLCanvasElement} */ (byId("viewer-view"));
const cssSize = { width: innerWidth, height: innerHeight };
let isFitted = false;
let resolutionPercent = 100;
let hasViewerGraphics = false;
/** @type {(error: unknown) => void} */
let onCrash;
/** @type {((nowMs: number) => void) | undefined} */
let poll;
/** @type {Timer | undefined} */
let timer;

/** @param {(nowMs: number) => void} listener reads a device that sends no events, before each frame */
export function pollWith(listener) {
  poll = listener;
}

/** @param {Timer} listener hears when the page's own work in each frame starts and ends */
export function timeWith(listener) {
  timer = listener;
}

/**
 * Gives a canvas the context that its program will draw with. That is slow, and needs no program.
 * @returns {boolean} false if the browser has no WebGL
 */
export function makeContext(target = canvas) {
  return Boolean(target.getContext("webgl", { alpha: false, powerPreference: "high-performance" }));
}

/** @returns {boolean} false if the browser has no WebGL */
export function startGameGraphics() {
  if (!startGraphics(canvas, core.call)) return false;
  new ResizeObserver(([{ contentRect }]) => {
    cssSize.width = contentRect.width;
    cssSize.height = contentRect.height;
    isFitted = false;
  }).observe(canvas);
  // No event can be relied on to tell of a move to a screen with another pixel ratio.
  setInterval(() => (isFitted = false), REFIT_INTERVAL_MS);
  return true;
}

/** @param {(error: unknown) => void} crashed hears of an exception in a frame, which ends the loop */
export function run(crashed) {
  onCrash = crashed;
  requestAnimationFrame(onFrame);
  setInterval(() => {
    if (document.hidden) core.call("run_hidden", performance.now());
  }, HIDDEN_INTERVAL_MS);
}

/** @returns {boolean} false if the browser has no WebGL context for the viewer, which is loaded */
export function startViewerGraphics() {
  return (hasViewerGraphics ||= startGraphics(viewerCanvas, core.viewer.call));
}

/**
 * @param {HTMLCanvasElement} target
 * @param {(name: "start_graphics" | "stop_graphics") => boolean | void} call its program's
 */
function startGraphics(target, call) {
  if (!makeContext(target) || !call("start_graphics")) return false;
  target.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks the browser to restore it
    call("stop_graphics");
    byId("graphics-lost").hidden = false;
  });
  target.addEventListener("webglcontextrestored", () => {
    byId("graphics-lost").hidden = Boolean(call("start_graphics"));
  });
  return true;
}

/** @param {number} nowMs */
function onFrame(nowMs) {
  try {
    runFrame(nowMs);
  } catch (error) {
    onCrash(error);
    throw error;
  }
  requestAnimationFrame(onFrame);
}

/** @param {number} nowMs */
function runFrame(nowMs) {
  if (!isFitted) fitCanvases();
  timer?.startFrame();
  poll?.(nowMs);
  core.call("run_frame", nowMs, canvas.width, canvas.height);
  if (screens.current() === "viewer") {
    core.viewer.call("run_frame", nowMs, canvas.width, canvas.height);
  }
  timer?.endFrame(nowMs);
}

// Just before drawing, since a new size blanks a canvas.
function fitCanvases() {
  isFitted = true;
  const ratio = (devicePixelRatio * resolutionPercent) / 100;
  const width = Math.max(1, Math.round(cssSize.width * ratio));
  const height = Math.max(1, Math.round(cssSize.height * ratio));
  if (canvas.width !== width) canvas.width = viewerCanvas.width = width;
  if (canvas.height !== height) canvas.height = viewerCanvas.height = height;
}

core.borrow("resolution", (percent) => {
  isFitted &&= percent[0] === resolutionPercent;
  resolutionPercent = percent[0];
});
