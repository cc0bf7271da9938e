// What each finger on the game does: it tilts the stick, holds a button, looks around, or the last two.

import * as core from "../core.js";
import * as screens from "../screens.js";
import { byId } from "../widgets/dom.js";
import { isLeftHanded, layer, stick, thumbButtons } from "./buttons.js";

/** In CSS pixels. A thumb that goes further drags the stick along. */
const STICK_RADIUS = 48;
/** These stay down until they are tapped again. */
const LATCHING = ["scoreboard", "crouch", "more"];

/** @type {Record<string, () => void>} On release, since only then will a phone show its keyboard. */
const SCREEN_BUTTONS = { menu: () => screens.open("menu"), chat: () => screens.open("chat") };

/**
 * @typedef {object} Finger
 * @property {"stick" | "look" | "none"} moves
 * @property {number} x where it was last, or for the stick, where the middle of that is
 * @property {number} y
 * @property {HTMLElement | null} button
 */

/** @type {Map<number, Finger>} By pointerId. */
const fingers = new Map();

/** @type {(button: HTMLElement, isDown: boolean) => void} */
function setButton(button, isDown) {
  button.classList.toggle("down", isDown);
  const actions = button.dataset.keys?.split(" ") ?? [];
  if (actions[0] in SCREEN_BUTTONS) return;
  if (LATCHING.includes(actions[0])) button.ariaPressed = String(isDown);
  if (isDown) for (const action of actions) core.call("key_down", action);
  else for (const action of actions.reverse()) core.call("key_up", action);
}

/** @param {HTMLElement} button */
const latches = (button) => LATCHING.includes(button.dataset.keys ?? "");

/** @type {(finger: Finger, x: number, y: number) => void} */
function tiltStick(finger, x, y) {
  const reach = Math.max(Math.hypot(x - finger.x, y - finger.y), STICK_RADIUS);
  const [right, down] = [(x - finger.x) / reach, (y - finger.y) / reach];
  finger.x = x - right * STICK_RADIUS;
  finger.y = y - down * STICK_RADIUS;
  stick.className = "down";
  stick.style.translate = `${finger.x}px ${finger.y}px`;
  stick.style.setProperty("--knob", `${x - finger.x}px ${y - finger.y}px`);
  core.call("tilt_move_stick", right, down);
}

function restStick() {
  stick.className = stick.style.cssText = "";
  core.call("tilt_move_stick", 0, 0);
}

/** @param {PointerEvent} event */
function onDown({ pointerType, pointerId, target, clientX: x, clientY: y }) {
  if (pointerType === "mouse" || !(target instanceof Element)) return;
  if (screens.current() !== "game") return;
  const button = /** @type {HTMLElement | null} */ (target.closest("[data-keys]"));
  const isStickFree = ![...fingers.values()].some(({ moves }) => moves === "stick");
  /** @type {Finger} */
  const finger = { moves: "look", x, y, button };
  if (button) {
    const aims = thumbButtons.contains(button) || button.dataset.keys === "drag_selection";
    if (!aims) finger.moves = "none";
    setButton(button, !latches(button) || !button.classList.contains("down"));
  } else if (isStickFree && x < innerWidth / 2 !== isLeftHanded()) {
    finger.moves = "stick";
    tiltStick(finger, x, y);
  }
  fingers.set(pointerId, finger);
}

/** @param {PointerEvent} event */
function onMove({ pointerId, clientX: x, clientY: y }) {
  const finger = fingers.get(pointerId);
  if (finger?.moves === "stick") tiltStick(finger, x, y);
  if (finger?.moves !== "look") return;
  core.call("finger_moved", x - finger.x, y - finger.y);
  finger.x = x;
  finger.y = y;
}

/** @param {PointerEvent} event */
function onUp({ pointerId, target }) {
  const finger = fingers.get(pointerId);
  fingers.delete(pointerId);
  if (!finger && target === layer && screens.current() === "chat") screens.goBack();
  if (finger?.moves === "stick") restStick();
  if (!finger?.button || latches(finger.button)) return;
  setButton(finger.button, false);
  SCREEN_BUTTONS[finger.button.dataset.keys ?? ""]?.();
}

function releaseAll() {
  const held = document.querySelectorAll("[data-keys].down");
  if (fingers.size === 0 && held.length === 0) return;
  fingers.clear();
  // First, so that a drag in the editor ends without an edit.
  core.call("release_keys");
  for (const button of held) setButton(/** @type {HTMLElement} */ (button), false);
  restStick();
}

for (const surface of [layer, byId("hud")]) {
  surface.addEventListener("pointerdown", onDown);
  // Stops Safari's magnifier and double tap, and the click that would land on the next screen.
  surface.addEventListener(
    "touchstart",
    (event) => (surface === layer || screens.current() === "game") && event.preventDefault(),
    { passive: false },
  );
}
// A browser makes no click of a tap while another finger is down, as a thumb on the stick is.
byId("alerts").addEventListener("touchend", (event) => {
  if (screens.current() !== "game" || !(event.target instanceof Element)) return;
  event.preventDefault();
  event.target.closest("button")?.click();
});
addEventListener("pointermove", onMove);
addEventListener("pointerup", onUp);
for (const type of ["pointercancel", "blur"]) addEventListener(type, releaseAll);
screens.onChange(releaseAll);
