// Playing with a mouse that is not locked. It looks around as usual, and since it stops at the edges of
// the window, it keeps turning there.

import * as core from "../core.js";
import * as screens from "../screens.js";

const EDGE_PIXELS = 80;

let wasAtEdge = false;

const isFree = () => screens.current() === "game" && !document.pointerLockElement;

/** @type {(place: number, size: number) => number} From -1 at one edge to 1 at the other. */
const tiltAt = (place, size) =>
  (Math.max(place - size + EDGE_PIXELS, 0) + Math.min(place - EDGE_PIXELS, 0)) / EDGE_PIXELS;

/** @type {(right: number, down: number) => void} */
function turnBy(right, down) {
  if (right || down || wasAtEdge) core.call("tilt_look_stick", right, down);
  wasAtEdge = Boolean(right || down);
}

addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
  if (pointerType !== "mouse" || !isFree()) turnBy(0, 0);
  else turnBy(tiltAt(clientX, innerWidth), tiltAt(clientY, innerHeight));
});
document.documentElement.addEventListener("pointerleave", () => turnBy(0, 0));
// Whoever began with another device gets the lock at their first click.
addEventListener("pointerdown", ({ pointerType }) => {
  if (pointerType === "mouse" && isFree()) screens.resume();
});
