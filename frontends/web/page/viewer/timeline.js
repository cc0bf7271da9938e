// The viewer's timeline: a slider over the recording's kills, edits and first bad tick.

import { viewer } from "../core.js";
import { element, setText } from "../widgets/dom.js";
import { formatTick, shown } from "./model.js";

/** The canvas is stretched to fit, so these only set its sharpness. */
const MARKS_WIDTH = 2048;
const MARKS_HEIGHT = 8;
const MARK_WIDTH = 3;
/** The CSS variable that colours each kind, then its top and height on the canvas. */
const MARK_STYLES = /** @type {const} */ ({
  kill: ["--danger", 0, 3],
  edit: ["--shield", 5, 3],
  load: ["--ink", 0, 8],
});

const marks = element("canvas", { width: MARKS_WIDTH, height: MARKS_HEIGHT });
const badTick = element("i", { id: "viewer-bad-tick", title: "The first bad tick" });
const pointed = element("output");
const slider = element("input", { id: "viewer-tick", type: "range", ariaLabel: "Tick" });
export const timeline = element("div", { id: "viewer-timeline" }, marks, badTick, pointed, slider);

/** @param {number} tick */
function shareOf(tick) {
  const { firstTick, lastTick } = shown.recording;
  return (tick - firstTick) / Math.max(lastTick - firstTick, 1);
}

function drawMarks() {
  const pen = marks.getContext("2d");
  if (!pen) return;
  const colours = getComputedStyle(document.documentElement);
  pen.clearRect(0, 0, MARKS_WIDTH, MARKS_HEIGHT);
  for (const [kind, [colour, top, height]] of Object.entries(MARK_STYLES)) {
    pen.fillStyle = colours.getPropertyValue(colour);
    for (const { tick } of shown.recording.marks.filter((mark) => mark.kind === kind)) {
      pen.fillRect(shareOf(tick) * (MARKS_WIDTH - MARK_WIDTH), top, MARK_WIDTH, height);
    }
  }
}

slider.addEventListener("input", () => viewer.call("seek", slider.valueAsNumber));
// A finger moves Safari's own slider only by its thumb, which here is unseen.
slider.addEventListener("pointerdown", (event) => {
  if (event.pointerType !== "mouse") timeline.setPointerCapture(event.pointerId);
});
/** @param {PointerEvent} event */
function onPointer({ clientX, pointerId }) {
  const { left, width } = slider.getBoundingClientRect();
  const { firstTick, lastTick } = shown.recording;
  const share = Math.min(Math.max((clientX - left) / width, 0), 1);
  const tick = Math.round(firstTick + share * (lastTick - firstTick));
  setText(pointed, formatTick(tick));
  pointed.style.left = `${share * 100}%`;
  if (timeline.hasPointerCapture(pointerId)) viewer.call("seek", tick);
}
timeline.addEventListener("pointerdown", onPointer);
timeline.addEventListener("pointermove", onPointer);

viewer.on("recording", ({ firstTick, lastTick }) => {
  Object.assign(slider, { min: firstTick, max: lastTick });
  drawMarks();
});

viewer.on("moment", ({ tick, firstBadTick }) => {
  slider.value = String(tick);
  timeline.style.setProperty("--played", `${shareOf(tick) * 100}%`);
  badTick.hidden = firstBadTick === undefined;
  if (firstBadTick !== undefined) badTick.style.left = `${shareOf(firstBadTick) * 100}%`;
});
