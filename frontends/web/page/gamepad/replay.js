// The replay viewer's own buttons on a gamepad. The D-pad, A and B work its bar as they do a menu.

import * as core from "../core.js";
import * as screens from "../screens.js";
import { byId, element } from "../widgets/dom.js";
import { buttonHint } from "./buttons.js";

/** With a trigger right down, the whole recording passes in this time. */
const SCRUB_SECONDS = 6;
const LEAST_PULL = 0.1;
const [LEFT_TRIGGER, RIGHT_TRIGGER] = [6, 7];

/** @type {Record<string, string>} The buttons of the bar that these press. */
const SHORTCUTS = { PadX: "viewer-play", PadY: "viewer-next-player", PadBack: "viewer-overview" };

const { viewer } = core;
const legend = element("p", { id: "viewer-pad-legend" });
let length = 0;
let tick = 0;

const isOpen = () => screens.current() === "viewer" && !document.querySelector("dialog[open]");

/**
 * Says whether the viewer has a use for the button.
 * @param {string} code
 */
export function press(code) {
  if (!isOpen()) return false;
  if (code in SHORTCUTS) byId(SHORTCUTS[code]).click();
  return code in SHORTCUTS || viewer.call("key_down", code);
}

/** @param {string} code */
export function release(code) {
  if (screens.current() === "viewer") viewer.call("key_up", code);
}

/**
 * @param {Gamepad} pad
 * @param {number} seconds since the last frame
 */
export function scrub({ buttons }, seconds) {
  const pull = buttons[RIGHT_TRIGGER].value - buttons[LEFT_TRIGGER].value;
  if (!isOpen() || Math.abs(pull) < LEAST_PULL) return;
  // Cubed, so that a light pull moves tick by tick.
  const ticks = Math.ceil((Math.abs(pull) ** 3 * length * seconds) / SCRUB_SECONDS);
  viewer.call("seek", tick + Math.sign(pull) * ticks);
}

viewer.on("moment", (moment) => {
  tick = moment.tick;
  // A gamepad may be plugged in after the recording was opened.
  const { min, max } = /** @type {HTMLInputElement} */ (byId("viewer-tick"));
  length = Number(max) - Number(min);
  if (!legend.isConnected) byId("viewer-timeline").before(legend);
});

core.on("settings", () => {
  legend.replaceChildren(
    buttonHint("scrub", "PadLT", "PadRT"),
    buttonHint("play", "PadX"),
    buttonHint("next player", "PadY"),
    buttonHint("overview", "PadBack"),
    buttonHint("close", "PadB"),
  );
});
