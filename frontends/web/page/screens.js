// Which screen has the keyboard, and the pointer lock that a mouse wants with it. The browser swallows
// the Escape that ends a lock, so while there is one, screens follow the lock and not that key.

import * as core from "./core.js";
import * as device from "./input/device.js";
import { byId } from "./widgets/dom.js";
import { notify } from "./widgets/notices.js";

/** @typedef {import("./bridge/types.js").GameMessages["open_screen"]["screen"]} ScreenName */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} [element] shown only while the screen is open
 * @property {boolean} [keepsPointer] the pointer stays locked, and losing it opens the menu
 * @property {() => void} [onOpen]
 * @property {() => void} [onClose]
 */

const canvas = byId("view");
/** @type {Map<ScreenName, Screen>} */
const screens = new Map([["game", { keepsPointer: true }]]);
/** @type {ScreenName} */
let currentName = "loading";
/** @type {ScreenName} */
let previousName = "loading";
/** @type {((name: ScreenName) => void)[]} */
const listeners = [];
let resuming = false;
let refusals = 0;
let rawMouse = true;

/**
 * @param {ScreenName} name
 * @param {Screen} screen
 */
export function add(name, screen) {
  screens.set(name, screen);
  if (screen.element) screen.element.hidden = true;
}

/** Also found in `document.body.dataset.screen`, for style sheets. */
export function current() {
  return currentName;
}

/** @param {(name: ScreenName) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Whether mouse movement comes straight from the device, with no acceleration. */
export function hasRawMouse() {
  return rawMouse;
}

/**
 * Closes the current screen and opens another. For the game itself, use `resume`.
 * @param {ScreenName} name
 */
export function open(name) {
  const [previous, next] = [screens.get(currentName), screens.get(name)];
  if (!next || next === previous) return;
  previousName = currentName;
  currentName = document.body.dataset.screen = name;
  resuming = false;
  if (previous?.element) previous.element.hidden = true;
  previous?.onClose?.();
  if (!next.keepsPointer && isLocked()) document.exitPointerLock();
  if (next.element) next.element.hidden = false;
  next.onOpen?.();
  core.call("screen_opened", name);
  for (const listener of listeners) listener(name);
}

/** From a screen that lies over the game or the menu. */
export function goBack() {
  open(previousName === "game" ? "game" : "menu");
}

/** Does for Escape what losing the lock would. */
export function escape() {
  if (!isLocked() && screens.get(currentName)?.keepsPointer) open("menu");
}

/** Goes to the game. With a mouse, that waits until the browser grants or refuses the pointer. */
export async function resume() {
  if (isLocked() || device.current() !== "keyboard" || !canvas.requestPointerLock) {
    return open("game");
  }
  resuming = true;
  try {
    await lockPointer();
  } catch {
    onRefused();
  }
}

function isLocked() {
  return document.pointerLockElement === canvas;
}

async function lockPointer() {
  try {
    await requestLock();
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== "NotSupportedError") throw error;
    rawMouse = false;
    await requestLock();
  }
}

async function requestLock() {
  const request = canvas.requestPointerLock(rawMouse ? { unadjustedMovement: true } : {});
  if (request) return request;
  // An older browser returns no promise, ignores the option, and refuses with an event.
  rawMouse = false;
  document.addEventListener("pointerlockerror", onRefused);
}

// Chromium refuses for a second or so after the player pressed Escape. One that goes on refusing,
// as in some frames, is played in without the lock.
function onRefused() {
  if (!resuming) return;
  resuming = false;
  if (++refusals > 1 || currentName === "game") return open("game");
  open("menu");
  notify("The browser did not hand over the mouse. Click Play to try again.", "error");
}

document.addEventListener("pointerlockchange", () => {
  if (isLocked()) refusals = 0;
  if (isLocked() && resuming) open("game");
  else if (device.current() !== "touch") escape();
});

core.on("open_screen", ({ screen }) => open(screen));
