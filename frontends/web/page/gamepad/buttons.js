// The standard mapping's buttons, and what hints call them.

import { isPadButton, keysOf, labellers } from "../input/keys.js";
import { element } from "../widgets/dom.js";

/** In the order of Gamepad.buttons. */
const NAMES = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right".split(" ");
const PLAYSTATION_NAMES = "✕ ○ □ △ L1 R1 L2 R2 Share Options L3 R3".split(" ");
const PLAYSTATION_IDS = /054c|dualshock|dualsense/i;

/** The key codes of frontends/client/input/actions.hpp. */
export const CODES = NAMES.map((name) => `Pad${name}`);

/** @type {Record<string, string>} */
const STICKS = { forward: "Left stick", look: "Right stick" };

let names = NAMES;

/** @param {Gamepad} pad */
export function nameButtonsAfter(pad) {
  names = PLAYSTATION_IDS.test(pad.id) ? PLAYSTATION_NAMES : NAMES;
}

/** @param {string} code */
function buttonLabel(code) {
  const index = CODES.indexOf(code);
  return index < CODES.indexOf("PadUp") ? names[index] : `D-pad ${NAMES[index].toLowerCase()}`;
}

/** @type {(text: string, ...codes: string[]) => HTMLElement} */
export const buttonHint = (text, ...codes) =>
  element("span", {}, ...codes.map((code) => element("kbd", {}, buttonLabel(code))), ` ${text}`);

labellers.gamepad = (action) => {
  const code = action === "menu" ? "PadStart" : keysOf(action).find(isPadButton);
  return code ? buttonLabel(code) : STICKS[action];
};
