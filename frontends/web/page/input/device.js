// Which device the player used last. The page's hints follow it, and so does the pointer lock.

/** @typedef {"keyboard" | "touch" | "gamepad"} Device The mouse goes with the keyboard. */

/** A phone, a tablet, or a window that is as narrow. */
export const smallScreen = matchMedia("(pointer: coarse), (max-width: 480px)");

/** @type {((device: Device) => void)[]} */
const listeners = [];
/** @type {Device} */
let latest;
/** @type {Set<Device>} So far, besides the keyboard. */
export const used = new Set();

/** Also found in `document.body.dataset.device`, for style sheets. */
export const current = () => latest;

/** @param {(device: Device) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Device} device */
export function use(device) {
  if (device === latest) return;
  latest = document.body.dataset.device = device;
  if (device !== "keyboard") used.add(device);
  for (const listener of listeners) listener(device);
}

/** @param {PointerEvent} event */
function onPointer({ type, pointerType, movementX, movementY }) {
  // A browser also reports a mouse that has not moved, when the page changes under it.
  if (type === "pointerdown" || movementX || movementY) {
    use(pointerType === "mouse" ? "keyboard" : "touch");
  }
}

use(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
addEventListener("pointerdown", onPointer, true);
addEventListener("pointermove", onPointer, true);
// What is typed into a field may come from a keyboard on the screen.
addEventListener(
  "keydown",
  ({ target }) => (latest === "touch" && target instanceof HTMLInputElement) || use("keyboard"),
  true,
);
