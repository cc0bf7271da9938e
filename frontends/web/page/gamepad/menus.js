// Works any screen's buttons with a gamepad: the D-pad moves the focus, A presses, and B goes back.

import * as core from "../core.js";
import { isInArena } from "../menu/menu.js";
import * as screens from "../screens.js";
import { byId, element } from "../widgets/dom.js";
import { buttonHint } from "./buttons.js";
import { nearest } from "./nearest.js";

/** @import { Box, Direction } from "./nearest.js" */

const FIRST_REPEAT_SECONDS = 0.4;
const REPEAT_SECONDS = 0.11;
const STEERING_TILT = 0.6;
const SCROLLING_TILT = 0.25;
const SCROLL_PIXELS_PER_SECOND = 900;
const MOST_SLIDER_STEPS = 50;
/** A colour's picker is the browser's own, which a gamepad could not close. */
const FOCUSABLE = "button:enabled, input:enabled:not([type=color]), select, a[href]";
const PANELS = "#front, #menu > section, #viewer footer";

/** @type {{ direction: Direction, secondsLeft: number } | undefined} */
let repeating;
/** @type {Direction | undefined} */
let stickDirection;
let isStickStale = false;
/** @type {Box | undefined} For when what had the focus has been replaced. */
let lastBox;

/** @param {Element} target */
const isShown = (target) => target.getClientRects().length > 0;
const openDialog = () => document.querySelector("dialog[open]");
const openTab = () => byId("tabs").querySelector("button[aria-pressed=true]");

/** @param {Element | null | undefined} target */
function click(target) {
  if (target instanceof HTMLElement) target.click();
}

/** @param {Element | null | undefined} target */
function focus(target) {
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
  lastBox = target.getBoundingClientRect();
}

function candidates() {
  const all = [...(openDialog() ?? document).querySelectorAll(FOCUSABLE)];
  return all.filter((each) => isShown(each) && !each.closest("#touch"));
}

function focused() {
  return candidates().find((each) => each === document.activeElement);
}

/** @type {(slider: HTMLInputElement, steps: number) => void} */
function slide(slider, steps) {
  const stride = (Number(slider.max) - Number(slider.min)) / MOST_SLIDER_STEPS;
  slider.valueAsNumber += steps * Math.max(stride, Number(slider.step) || 1);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Direction} direction */
function move(direction) {
  const from = focused();
  const isSideways = direction === "Left" || direction === "Right";
  if (isSideways && from instanceof HTMLInputElement && from.type === "range") {
    return slide(from, direction === "Left" ? -1 : 1);
  }
  const box = from?.getBoundingClientRect() ?? lastBox;
  const others = candidates().filter((each) => each !== from);
  if (!box) return focus(others.find(({ id }) => id === "play") ?? others[0]);
  /** @param {Element[]} among */
  const next = (among) => {
    const boxes = among.map((each) => each.getBoundingClientRect());
    return among[nearest(box, direction, boxes)];
  };
  const panel = isSideways ? undefined : from?.closest(PANELS);
  focus(next(others.filter((each) => panel?.contains(each))) ?? next(others) ?? from ?? others[0]);
}

function activate() {
  const target = focused();
  if (target instanceof HTMLSelectElement) {
    target.selectedIndex = (target.selectedIndex + 1) % target.length;
    target.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (target || screens.current() !== "menu") {
    click(target);
  } else if (!lastBox) {
    click(byId("play"));
  }
}

function goBack() {
  const dialog = openDialog();
  if (dialog instanceof HTMLDialogElement) dialog.close();
  else if (screens.current() === "viewer") screens.open("menu");
  else if (screens.current() !== "menu") screens.goBack();
  else if (focused()?.closest("#menu > section")) focus(openTab());
  else if (isInArena) click(byId("play"));
}

/** @param {number} step */
function changeTab(step) {
  if (screens.current() !== "menu" || openDialog()) return;
  const tabs = [...byId("tabs").querySelectorAll("[data-tab]")].filter(isShown);
  const tab = tabs.at((tabs.findIndex((each) => each === openTab()) + step) % tabs.length);
  click(tab);
  focus(tab);
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  PadA: activate,
  PadB: goBack,
  PadStart: () => (screens.current() === "menu" && !openDialog() ? click(byId("play")) : goBack()),
  PadLB: () => changeTab(-1),
  PadRB: () => changeTab(1),
};

/** @param {Direction | undefined} direction */
function steer(direction) {
  repeating = direction && { direction, secondsLeft: FIRST_REPEAT_SECONDS };
  if (direction) move(direction);
}

/** @param {string} code */
export function press(code) {
  const direction = /^Pad(Up|Down|Left|Right)$/.exec(code)?.[1];
  if (direction) steer(/** @type {Direction} */ (direction));
  else BUTTONS[code]?.();
}

/** @param {string} code */
export function release(code) {
  if (code === `Pad${repeating?.direction}`) steer(undefined);
}

/** @param {number} seconds since the last frame */
export function repeat(seconds) {
  if (!repeating || (repeating.secondsLeft -= seconds) > 0) return;
  repeating.secondsLeft = REPEAT_SECONDS;
  move(repeating.direction);
}

/** @type {(x: number, y: number) => Direction | undefined} */
function directionOf(x, y) {
  if (Math.hypot(x, y) < STEERING_TILT) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "Left" : "Right";
  return y < 0 ? "Up" : "Down";
}

/**
 * The left stick does as the D-pad, and the right one scrolls.
 * @param {readonly number[]} axes
 * @param {number} seconds since the last frame
 */
export function tilt([x, y, , scroll], seconds) {
  const direction = directionOf(x, y);
  // One that is still held from the game steers nothing.
  if (!direction) isStickStale = false;
  if (direction !== stickDirection && !isStickStale) steer((stickDirection = direction));
  if (Math.abs(scroll) < SCROLLING_TILT) return;
  for (const panel of document.querySelectorAll("#menu, .sheet, .views, #replays, #console-log")) {
    panel.scrollBy(0, scroll * seconds * SCROLL_PIXELS_PER_SECOND);
  }
}

screens.onChange(() => {
  repeating = stickDirection = lastBox = undefined;
  isStickStale = true;
});

const legend = element("p", { id: "pad-legend" });
byId("basics").before(legend);
core.on("settings", () => {
  legend.replaceChildren(
    buttonHint("choose", "PadA"),
    buttonHint("back", "PadB"),
    buttonHint("tabs", "PadLB", "PadRB"),
  );
});
