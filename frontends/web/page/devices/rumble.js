// Lets the player feel shots and blasts, in the gamepad or the phone that they hold.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { fetchGamepad } from "../loading/later.js";

/** A phone has one strength, so it keeps still for anything weaker. */
const WEAKEST_FOR_A_PHONE = 0.4;

let isOn = true;

/** @type {(strength: number, duration: number) => Promise<void>} From 0 to 1, for so many milliseconds. */
async function rumble(strength, duration) {
  if (!isOn) return;
  if (device.current() === "gamepad") {
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength / 2 };
    const { currentPad } = await fetchGamepad();
    currentPad()
      ?.vibrationActuator?.playEffect("dual-rumble", effect)
      .catch(() => {});
  } else if (device.current() === "touch" && strength >= WEAKEST_FOR_A_PHONE) {
    navigator.vibrate?.(duration / 4);
  }
}

core.on("settings", (settings) => (isOn = settings.rumble));
core.on("fired", () => rumble(0.25, 70));
core.on("rocket_jumped", () => rumble(0.6, 140));
core.on("hurt", ({ healthShare }) => rumble(Math.min(0.5 + healthShare, 1), 220));
