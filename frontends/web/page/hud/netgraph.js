// A plot of ping, frame time and corrections (green, blue and red).

import * as core from "../core.js";
import { timeWith } from "../frame.js";
import { network } from "../loading/cues.js";
import { byId, setText } from "../widgets/dom.js";

const COLUMN_MS = 200;
const COLUMN_PIXELS = 2;
/** What reaches the top of the plot. */
const TOP_PING_MS = 300;
const TOP_FRAME_MS = 50;

const plot = /** @type {HTMLCanvasElement} */ (byId("netgraph-plot"));

const noFrames = () => ({ count: 0, totalMs: 0, worstMs: 0, workMs: 0 });
let frames = noFrames();
let plottedCorrections = 0;
let isShown = false;
/** @type {number | undefined} */
let lastFrameMs;
/** @type {number | undefined} */
let workStartedMs;

function startFrame() {
  if (isShown) workStartedMs = performance.now();
}

/** @param {number} nowMs the time that the browser gave the frame */
function endFrame(nowMs) {
  if (!isShown) return;
  const frameMs = nowMs - (lastFrameMs ?? nowMs);
  lastFrameMs = nowMs;
  frames.count++;
  frames.totalMs += frameMs;
  frames.workMs += performance.now() - (workStartedMs ?? performance.now());
  frames.worstMs = Math.max(frames.worstMs, frameMs);
  if (frames.totalMs < COLUMN_MS) return;
  addColumn();
  showFigures();
  frames = noFrames();
  plottedCorrections = network.corrections;
}

function addColumn() {
  const pen = plot.getContext("2d");
  if (!pen) return;
  const x = plot.width - COLUMN_PIXELS;
  /** @type {(colour: string, share: number, height?: number) => void} */
  const paint = (colour, share, height = plot.height) => {
    pen.fillStyle = colour;
    pen.fillRect(x, (plot.height - 2) * Math.max(0, 1 - share), COLUMN_PIXELS, height);
  };
  pen.globalCompositeOperation = "copy";
  pen.drawImage(plot, -COLUMN_PIXELS, 0);
  pen.globalCompositeOperation = "source-over";
  if (network.corrections > plottedCorrections) paint("#ff5a47", 1);
  paint("#6fd3ff88", frames.worstMs / TOP_FRAME_MS);
  paint("#5fe39a", network.pingMs / TOP_PING_MS, 2);
}

function showFigures() {
  const frameMs = frames.totalMs / frames.count;
  const lines = [
    `ping         ${network.pingMs} ms`,
    `frame        ${frameMs.toFixed(1)} ms, ${Math.round(1000 / frameMs)} fps`,
    `own work     ${(frames.workMs / frames.count).toFixed(2)} ms`,
    `corrections  ${network.corrections}, ${network.unexplained} unexplained`,
  ];
  setText(byId("netgraph-text"), lines.join("\n"));
}

timeWith({ startFrame, endFrame });
core.on("settings", ({ netgraph }) => {
  isShown = netgraph;
  if (!isShown) lastFrameMs = workStartedMs = undefined;
  byId("netgraph").hidden = !isShown;
});
