// The menu's Settings and Controls tabs. C++ holds the values, checks each change and sends it back.

import * as core from "../core.js";
import { byId, element, inputById, setText } from "../dom.js";
import { keyLabel } from "../input/keys.js";
import { notify } from "../notices.js";

/** @type {[name: "fov" | "sensitivity" | "volume", format: (value: number) => string][]} */
const SLIDERS = [
  ["fov", (degrees) => `${degrees}°`],
  ["sensitivity", (radians) => (radians * 1000).toFixed(1)],
  ["volume", (share) => `${Math.round(share * 100)}%`],
];
/** @type {[name: "invert_mouse" | "netgraph", id: string][]} */
const SWITCHES = [
  ["invert_mouse", "invert-mouse"],
  ["netgraph", "show-netgraph"],
];

/** @param {string} line */
const change = (line) => core.call("change_setting", line);

for (const [name] of SLIDERS) {
  byId(name).addEventListener("input", () => change(`${name} ${inputById(name).value}`));
}
for (const [name, id] of SWITCHES) {
  byId(id).addEventListener("change", () => change(`${name} ${Number(inputById(id).checked)}`));
}
byId("sky").addEventListener("input", () => {
  const channels = inputById("sky").value.match(/\w\w/g) ?? [];
  change(`skybox ${channels.map((hex) => parseInt(hex, 16) / 255).join(" ")}`);
});
byId("reset-settings").addEventListener("click", () => core.call("reset_view_settings"));
byId("reset-keys").addEventListener("click", () => core.call("reset_keys"));

/**
 * Takes the next key, button or turn of the wheel away from the page.
 * @returns {Promise<string>} its code
 */
function nextKey() {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const options = { capture: true, passive: false, signal: waiting.signal };
    /** @type {(event: Event, code?: string) => void} */
    const take = (event, code) => {
      event.preventDefault();
      event.stopPropagation();
      if (code === undefined) return;
      // The click or menu that follows a release is still to be swallowed.
      setTimeout(() => waiting.abort());
      resolve(code);
    };
    for (const type of ["keydown", "mousedown", "click", "contextmenu"]) {
      addEventListener(type, take, options);
    }
    addEventListener("keyup", (event) => take(event, event.code), options);
    addEventListener("mouseup", (event) => take(event, `Mouse${event.button}`), options);
    addEventListener("wheel", (e) => take(e, e.deltaY < 0 ? "WheelUp" : "WheelDown"), options);
  });
}

/** @param {import("../input/keys.js").Control} control */
function controlRow({ action, label, key }) {
  const button = element("button", { name: action }, keyLabel(key));
  button.addEventListener("click", async () => {
    button.textContent = "Press a key";
    button.setAttribute("aria-pressed", "true");
    const code = await nextKey();
    button.textContent = keyLabel(key);
    button.removeAttribute("aria-pressed");
    if (code !== "Escape" && !change(`key ${action} ${code}`)) {
      notify(`${keyLabel(code)} cannot be used for ${label.toLowerCase()}.`, "error");
    }
  });
  return element("div", { className: "row" }, label, button);
}

core.on("settings", (settings) => {
  [inputById("fov").min, inputById("fov").max] = settings.fovRange.map(String);
  for (const [name, format] of SLIDERS) {
    inputById(name).value = String(settings[name]);
    setText(/** @type {HTMLElement} */ (byId(name).previousElementSibling), format(settings[name]));
  }
  for (const [name, id] of SWITCHES) inputById(id).checked = settings[name];
  inputById("sky").value = settings.sky;
  byId("keys").replaceChildren(...settings.controls.map(controlRow));
});
