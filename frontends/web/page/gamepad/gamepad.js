// Reads the gamepad before each frame, and hands what changed to the game, the viewer or the menus.

import { wake } from "../audio/sound.js";
import * as core from "../core.js";
import { pollWith } from "../frame.js";
import * as device from "../input/device.js";
import * as screens from "../screens.js";
import { notify } from "../widgets/notices.js";
import { CODES, nameButtonsAfter } from "./buttons.js";
import * as menus from "./menus.js";
import * as replay from "./replay.js";

/** Apart, so that a trigger that is held half way does not flutter. */
const PRESSED_FROM = 0.35;
const RELEASED_BELOW = 0.2;
/** A stick counts as used from here, which is further than a worn one drifts. */
const USED_TILT = 0.5;
const LONGEST_FRAME_MS = 100;
const AT_REST = [0, 0, 0, 0];

/** @type {Gamepad | undefined} */
let pad;
/** @type {Set<string>} */
const held = new Set();
let wasTilted = false;
let sentAxes = "";
let lastMs = 0;

export const currentPad = () => pad;

function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((each) => (each?.connected ? [each] : []));
  } catch {
    return [];
  }
}

/** @param {Gamepad} each */
const isTilted = (each) => each.axes.some((axis) => Math.abs(axis) > USED_TILT);
/** @param {Gamepad} each */
const isInUse = (each) => isTilted(each) || each.buttons.some(({ value }) => value > PRESSED_FROM);

/** The one in use, or else the last that was. */
function choosePad() {
  const pads = connectedPads().filter(({ mapping }) => mapping === "standard");
  const last = pads.find(({ index }) => index === pad?.index);
  return last && isInUse(last) ? last : (pads.find(isInUse) ?? last);
}

/** @param {Gamepad} used */
function takeUp(used) {
  nameButtonsAfter(used);
  device.use("gamepad");
}

/** @param {string} code */
function onPress(code) {
  wake();
  // The Controls tab takes it, if it is waiting for one.
  if (!dispatchEvent(new CustomEvent("padbutton", { detail: code, cancelable: true }))) return;
  if (screens.current() === "game") {
    if (code === "PadStart") screens.open("menu");
    else core.call("key_down", code);
  } else if (!replay.press(code)) {
    menus.press(code);
  }
}

/** @param {string} code */
function onRelease(code) {
  core.call("key_up", code);
  replay.release(code);
  menus.release(code);
}

function readButtons() {
  for (const [index, code] of CODES.entries()) {
    const value = pad?.buttons[index]?.value ?? 0;
    if (value < RELEASED_BELOW && held.delete(code)) onRelease(code);
    if (!pad || value < PRESSED_FROM || held.has(code)) continue;
    held.add(code);
    takeUp(pad);
    onPress(code);
  }
}

/** @param {number} seconds */
function readSticks(seconds) {
  const axes = pad?.axes ?? AT_REST;
  if (pad && isTilted(pad) && !wasTilted) takeUp(pad);
  wasTilted = Boolean(pad && isTilted(pad));

  const screen = screens.current();
  if (screen !== "game" && screen !== "viewer") menus.tilt(axes, seconds);
  // Only news is sent, so that a pad that lies idle does not overrule a thumb on the screen.
  else if (sentAxes !== String(axes) && device.current() !== "touch") {
    /** @type {(name: "tilt_move_stick" | "tilt_look_stick", right: number, down: number) => void} */
    const call = screen === "game" ? core.call : core.viewer.call;
    call("tilt_move_stick", axes[0], axes[1]);
    call("tilt_look_stick", axes[2], axes[3]);
    sentAxes = String(axes);
  }
}

/** @param {number} nowMs */
function poll(nowMs) {
  const seconds = Math.min(nowMs - lastMs, LONGEST_FRAME_MS) / 1000;
  lastMs = nowMs;
  pad = choosePad();
  readButtons();
  readSticks(seconds);
  menus.repeat(seconds);
  if (pad) replay.scrub(pad, seconds);
}

/** @param {Gamepad} arrived */
function greet(arrived) {
  if (arrived.mapping !== "standard") {
    return notify(
      "The browser does not know this gamepad's layout, so Qek cannot use it.",
      "error",
    );
  }
  // Not before there is one, since asking the browser makes garbage.
  pollWith(poll);
}

addEventListener("gamepadconnected", ({ gamepad }) => greet(gamepad));
addEventListener("gamepaddisconnected", ({ gamepad }) => {
  if (gamepad.index !== pad?.index || device.current() !== "gamepad") return;
  notify("The gamepad was disconnected.");
  if (screens.current() === "game") screens.open("menu");
});
// A new screen has let go of the sticks.
screens.onChange(() => (sentAxes = ""));
connectedPads().forEach(greet);
