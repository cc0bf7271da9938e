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
  Semicolon: ";",
  Slash: "/",
};

/** @typedef {import("../bridge/types.js").GameMessages["settings"]["controls"][number]} Control */

/** @type {Control[]} */
let controls = [];
/** @type {{ get(code: string): string | undefined }} */
let layout = new Map();
core.on("settings", (settings) => (controls = settings.controls));

/** @param {string} code a KeyboardEvent.code, or one of the mouse's */
export function keyLabel(code) {
  // Some layouts have their digits on Shift, and people still call those keys by them.
  const printed = code.startsWith("Digit") ? undefined : layout.get(code)?.trim().toUpperCase();
  return (
    printed ||
    (LABELS[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/([a-z])([A-Z])/, "$1 $2"))
  );
}

/** @param {string} label what a US keyboard prints on the key */
export function relabel(label) {
  const code = /^[A-Z]$/.test(label)
    ? `Key${label}`
    : Object.keys(LABELS).find((each) => LABELS[each] === label);
  return code ? keyLabel(code) : label;
}

/** Asks what this keyboard prints on its keys. Only Chromium tells, and not over plain http. */
export async function learnLayout() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<typeof layout> } }} */ (
    navigator
  );
  layout = (await keyboard?.getLayoutMap().catch(() => undefined)) ?? layout;
}

/**
 * The key that an action has now, drawn as a key.
 * @param {string} action a name in kActions
 */
export function keyFor(action) {
  const control = controls.find((candidate) => candidate.action === action);
  return element("kbd", {}, keyLabel(control?.key ?? ""));
}
