// The menu's Controls tab.

import * as core from "../core.js";
import { byId, element } from "../dom.js";
import { keyLabel } from "../input/keys.js";
import { notify } from "../notices.js";

/** @import { Control } from "../input/keys.js" */

/** @type {Control[]} */
let controls = [];

/**
 * Takes the next key, button or turn of the wheel away from the page. The left button counts only as
 * a single click on `button`: anywhere else it backs out, as Escape does.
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
      resolve(code === "Escape" ? undefined : code);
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
    addEventListener("blur", ({ target }) => target === window && finish(), options);
    addEventListener(
      "mouseup",
      (event) => {
        if (event.button !== 0) finish(`Mouse${event.button}`);
        else if (event.target !== button) finish();
        else if (event.detail <= 1) finish("Mouse0");
      },
      options,
    );
  });
}

/**
 * @param {Control} control
 * @param {string} code
 */
function rebind({ action, label }, code) {
  const before = controls;
  if (!core.call("change_setting", `key ${action} ${code}`)) {
    return notify(`${keyLabel(code)} cannot be used for ${label.toLowerCase()}.`, "error");
  }
  for (const [index, other] of controls.entries()) {
    if (other.action === action || other.key === before[index].key) continue;
    notify(`${keyLabel(code)} was in use. ${other.label} is now on ${keyLabel(other.key)}.`);
  }
}

/** @param {Control} control */
function controlRow(control) {
  const button = element("button", { name: control.action }, keyLabel(control.key));
  button.addEventListener("click", async () => {
    button.textContent = "Press a key";
    button.setAttribute("aria-pressed", "true");
    const code = await nextKey(button);
    button.textContent = keyLabel(control.key);
    button.removeAttribute("aria-pressed");
    if (code) rebind(control, code);
  });
  return element("div", { className: "row" }, control.label, button);
}

byId("reset-keys").addEventListener("click", () => core.call("reset_keys"));

core.on("settings", (settings) => {
  controls = settings.controls;
  byId("keys").replaceChildren(...controls.map(controlRow));
});
