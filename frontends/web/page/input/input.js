// Hands keys and mouse to C++, which knows what they mean.

import * as core from "../core.js";
import * as screens from "../screens.js";
import * as device from "./device.js";
import { WheelSteps, isCursorWarp } from "./mouse.js";

/** Keys that the browser keeps, unless the game has a use for them. */
const BROWSER_KEYS = /^(F\d+|Escape)$/;
const TYPED_INPUTS = ["text", "number", "password"];

const wheel = new WheelSteps();
/** @type {Set<string>} Held keys that the game took, whose repeats the browser must not get. */
const taken = new Set();
/** @type {MouseEvent | undefined} */
let lastMove;

const isPlaying = () => screens.current() === "game";
/** A tap is followed by a mouse's events too. */
const hasMouse = () => isPlaying() && device.current() === "keyboard";

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (event.code === "Escape") screens.escape();
  if (event.target instanceof HTMLInputElement && TYPED_INPUTS.includes(event.target.type)) return;
  if (!isPlaying() && screens.current() !== "menu") return;
  if (!event.repeat && core.call("key_down", event.code)) taken.add(event.code);
  if (taken.has(event.code) || (isPlaying() && !BROWSER_KEYS.test(event.code))) {
    event.preventDefault();
  }
}

/** @param {KeyboardEvent} event */
function onKeyUp(event) {
  taken.delete(event.code);
  // macOS reports no release of other keys while Command is down.
  if (event.key === "Meta") releaseAll();
  else core.call("key_up", event.code);
  // Or Firefox shows its menu bar after Alt.
  if (isPlaying()) event.preventDefault();
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  if (!hasMouse()) return;
  event.preventDefault();
  core.call("key_down", `Mouse${event.button}`);
}

/** @param {MouseEvent} event */
function onMouseUp(event) {
  // Or a side button leaves the page.
  if (isPlaying()) event.preventDefault();
  core.call("key_up", `Mouse${event.button}`);
}

/** @param {MouseEvent} event */
function onMouseMove(event) {
  const previous = lastMove;
  lastMove = event;
  // The first movement of a lock can include the cursor's trip to the middle of the window.
  if (!hasMouse() || !previous) return;
  if (!screens.hasRawMouse() && isCursorWarp(previous, event, innerWidth, innerHeight)) {
    lastMove = previous;
    return;
  }
  core.call("mouse_moved", event.movementX, event.movementY);
}

/** @param {WheelEvent} event */
function onWheel(event) {
  if (!isPlaying()) return;
  event.preventDefault();
  const step = wheel.step(event);
  if (step === 0) return;
  const code = step < 0 ? "WheelUp" : "WheelDown";
  core.call("key_down", code);
  core.call("key_up", code);
}

function releaseAll() {
  taken.clear();
  core.call("release_keys");
}

export function listen() {
  device.onChange(() => core.call("repeat_settings"));
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("mousedown", onMouseDown);
  addEventListener("mouseup", onMouseUp);
  addEventListener("mousemove", onMouseMove);
  addEventListener("wheel", onWheel, { passive: false });
  addEventListener("blur", releaseAll);
  addEventListener("contextmenu", (event) => {
    if (isPlaying() || document.pointerLockElement) event.preventDefault();
  });
  document.addEventListener("visibilitychange", releaseAll);
  document.addEventListener("pointerlockchange", () => (lastMove = undefined));
}
