// The menu's Controls tab.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { keyLabel, keysOf } from "../input/keys.js";
import { keepingFocus } from "../widgets/buttons.js";
import { byId, element } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { actionLabel } from "./action_labels.js";

/** @type {Record<string, string>} By the action that they stand before. */
const HEADINGS = { build: "The editor's tools" };

const list = element("div", { id: "keys" });
/** @type {Map<string, string>} Each action's keys, as they are shown. */
let shown = new Map();

/**
 * Takes the next key, button or turn of the wheel away from the page. The left button counts only as
 * a single click on `button`: anywhere else it backs out, as Escape and a gamepad's Start do.
 * @param {HTMLElement} button
 * @returns {Promise<string | undefined>} its code
 */
function nextKey(button) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const afterwards = new AbortController();
    const options = { capture: true, passive: false, signal: waiting.signal };
    /** @param {Event} event */
    const swallow = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    /** @param {string} [code] */
    const finish = (code) => {
      // The click or menu that follows a release is still to be swallowed.
      setTimeout(() => afterwards.abort());
      waiting.abort();
      resolve(code === "Escape" || code === "PadStart" ? undefined : code);
    };
    // The key that pressed the button is still down, and only a later one counts.
    let pressed = "";
    for (const type of ["keydown", "keyup", "mousedown", "mouseup", "wheel"]) {
      addEventListener(type, swallow, options);
    }
    for (const type of ["click", "contextmenu"]) {
      addEventListener(type, swallow, { ...options, signal: afterwards.signal });
    }
    addEventListener("keydown", ({ code, repeat }) => repeat || (pressed = code), options);
    addEventListener("keyup", ({ code }) => code === pressed && finish(code), options);
    addEventListener(
      "wheel",
      ({ deltaX, deltaY }) => finish((deltaY || deltaX) < 0 ? "WheelUp" : "WheelDown"),
      options,
    );
    addEventListener(
      "padbutton",
      (event) => {
        swallow(event);
        finish(/** @type {CustomEvent<string>} */ (event).detail);
      },
      options,
    );
    addEventListener("blur", ({ target }) => target === window && finish(), options);
    addEventListener(
      "mouseup",
      (event) => {
        if (event.button !== 0) finish(`Mouse${event.button}`);
        else if (event.target !== button || device.current() === "touch") finish();
        else if (event.detail <= 1) finish("Mouse0");
      },
      options,
    );
  });
}

/**
 * @param {string} action
 * @param {string} oldKey empty to add a key
 * @param {string} key empty to remove one
 */
function rebind(action, oldKey, key) {
  const before = shown;
  if (!core.call("rebind", action, oldKey, key)) {
    const use = actionLabel(action).toLowerCase();
    return notify(`${keyLabel(key)} cannot be used for ${use}.`, "error");
  }
  for (const [other, keys] of shown) {
    if (other === action || keys === before.get(other)) continue;
    const outcome = keysOf(other).includes(oldKey)
      ? `is now on ${keyLabel(oldKey)}`
      : "has lost it";
    notify(`${keyLabel(key)} was in use. ${actionLabel(other)} ${outcome}.`);
  }
}

/**
 * @param {Partial<HTMLButtonElement>} properties
 * @param {string} label
 * @param {(key: string) => void} onKey
 */
function listeningButton(properties, label, onKey) {
  const button = element("button", properties, label);
  button.addEventListener("click", async () => {
    button.textContent = device.current() === "gamepad" ? "Press a button" : "Press a key";
    button.setAttribute("aria-pressed", "true");
    const code = await nextKey(button);
    button.textContent = label;
    button.removeAttribute("aria-pressed");
    if (code) onKey(code);
  });
  return button;
}

/** @param {string} action */
function controlRow(action) {
  const label = actionLabel(action);
  const keys = keysOf(action);
  const changers = keys.map((oldKey, index) =>
    listeningButton(
      { name: index ? `${action}-${index}` : action, ariaLabel: `${label}: ${keyLabel(oldKey)}` },
      keyLabel(oldKey),
      (key) => rebind(action, oldKey, key),
    ),
  );
  const addOrRemove = listeningButton(
    { name: `${action}-more`, ariaLabel: `${label}: add or remove a key` },
    "±",
    (key) => (keys.includes(key) ? rebind(action, key, "") : rebind(action, "", key)),
  );
  const buttons = element("div", { className: "choices" }, ...changers, addOrRemove);
  return element("div", { className: "row" }, label, buttons);
}

core.on("settings", ({ controls }) => {
  // A button that is replaced loses its click.
  if (controls.every(({ action, keys }) => shown.get(action) === keys)) return;
  shown = new Map(controls.map(({ action, keys }) => [action, keys]));
  const rows = controls.flatMap(({ action }) => [
    HEADINGS[action] ? element("h3", {}, HEADINGS[action]) : "",
    controlRow(action),
  ]);
  keepingFocus(list, () => list.replaceChildren(...rows));
});

const reset = element(
  "button",
  { id: "reset-keys", onclick: () => core.call("reset_keys") },
  "Reset",
);
byId("controls-tab").append(
  element("header", {}, element("h2", {}, "Controls"), reset),
  element(
    "p",
    {},
    "Choose a key to change it. ± adds the next that you press, or removes one that is there.",
  ),
  list,
);
