// A plot of ping, frame time and corrections, one column a sample.

import * as core from "./core.js";
import { byId, setText } from "./dom.js";

const COLUMN_PIXELS = 2;
/** What reaches the top of the plot. */
const TOP_PING_MS = 300;
const TOP_FRAME_MS = 50;

const plot = /** @type {HTMLCanvasElement} */ (byId("netgraph-plot"));

/**
 * @typedef {object} Sample
 * @property {number} pingMs
 * @property {number} fps
 * @property {number} worstFrameMs
 * @property {number} workMs the client's own share of a frame
 * @property {number} corrections
 * @property {number} unexplained
 * @property {boolean} wasCorrected
 */

/** @param {Sample} sample */
function addColumn({ pingMs, worstFrameMs, wasCorrected }) {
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
  if (wasCorrected) paint("#ff5a47", 1);
  paint("#6fd3ff88", worstFrameMs / TOP_FRAME_MS);
  paint("#5fe39a", pingMs / TOP_PING_MS, 2);
}

core.on("settings", ({ netgraph }) => (byId("netgraph").hidden = !netgraph));

core.on("netgraph", (/** @type {Sample} */ sample) => {
  addColumn(sample);
  const lines = [
    `ping         ${sample.pingMs} ms`,
    `frame        ${(1000 / sample.fps).toFixed(1)} ms, ${Math.round(sample.fps)} fps`,
    `own work     ${sample.workMs.toFixed(2)} ms`,
    `corrections  ${sample.corrections}, ${sample.unexplained} unexplained`,
  ];
  setText(byId("netgraph-text"), lines.join("\n"));
});
