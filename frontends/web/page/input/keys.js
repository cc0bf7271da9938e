// What to call a key, and the key that an action has on the device in use.

import * as core from "../core.js";
import { element } from "../widgets/dom.js";
import * as device from "./device.js";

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

/** What hints speak of, besides actions. */
const FIXED_KEYS = { look: "Mouse", menu: "Esc" };

/** @type {Partial<Record<device.Device, (action: string) => string | undefined>>} */
export const labellers = {};
/** @type {Map<string, string[]>} */
let keysByAction = new Map();
/** @type {{ get(code: string): string | undefined }} */
let layout = new Map();
core.on("settings", ({ controls }) => {
  const lists = [
    ...Object.entries(FIXED_KEYS),
    ...controls.map(({ action, keys }) => [action, keys]),
  ];
  keysByAction = new Map(lists.map(([action, keys]) => [action, keys.match(/\S+/g) ?? []]));
});

/**
 * On every device.
 * @param {string} action a name in kActions
 */
export const keysOf = (action) => keysByAction.get(action) ?? [];

/** @param {string} code */
export const isPadButton = (code) => code.startsWith("Pad");

/** @param {string} code a KeyboardEvent.code, or one of the mouse's */
export function keyLabel(code) {
  // Some layouts have their digits on Shift, and people still call those keys by them.
  const printed = code.startsWith("Digit") ? undefined : layout.get(code)?.trim().toUpperCase();
  return (
    printed ||
    (LABELS[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/([a-z])([A-Z])/, "$1 $2"))
  );
}

/** Asks what this keyboard prints on its keys. Only Chromium tells, and not over plain http. */
export async function learnLayout() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<typeof layout> } }} */ (
    navigator
  );
  layout = (await keyboard?.getLayoutMap().catch(() => undefined)) ?? layout;
}

/**
 * The action's key on the device in use, or else on the keyboard, drawn as a key.
 * @param {string} action a name in kActions, or in FIXED_KEYS
 */
export function keyFor(action) {
  const own = labellers[device.current()]?.(action);
  const code = keysOf(action).find((key) => !isPadButton(key)) ?? "None";
  const key = element("kbd", { className: own ? "" : "typed" }, own ?? keyLabel(code));
  key.dataset.keys = action; // by which a touch screen can make a button of it
  return key;
}

/**
 * A text in which each action that is named in braces, such as {jump}, is replaced by its key.
 * @param {string} text
 */
export function withKeys(text) {
  return text.split(/({\w+})/).map((part, index) => {
    const action = part.slice(1, -1);
    return index % 2 && keysByAction.has(action) ? keyFor(action) : part;
  });
}
