// What to call a key.

import * as core from "../core.js";
import { element } from "../dom.js";

/** @type {Record<string, string>} */
const LABELS = {
  Mouse0: "Click",
  Mouse1: "Middle click",
  Mouse2: "Right click",
  Mouse3: "Mouse 4",
  Mouse4: "Mouse 5",
  WheelUp: "Wheel up",
  WheelDown: "Wheel down",
  ShiftLeft: "Shift",
  Backquote: "`",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** @typedef {import("../bridge/types.js").GameMessages["settings"]["controls"][number]} Control */

/** @type {Control[]} */
let controls = [];
core.on("settings", (settings) => (controls = settings.controls));

/** @param {string} code a KeyboardEvent.code, or one of the mouse's */
export function keyLabel(code) {
  return LABELS[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/(?<=[a-z])[A-Z]/, " $&");
}

/**
 * The key that an action has now, drawn as a key.
 * @param {string} action a name in kActions
 */
export function keyFor(action) {
  const control = controls.find((candidate) => candidate.action === action);
  return element("kbd", {}, keyLabel(control?.key ?? ""));
}
