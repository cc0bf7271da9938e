// The menu's Settings tab. C++ holds the values, checks each change and sends it back.

import * as core from "../core.js";
import { byId, inputById, setText } from "../widgets/dom.js";

/** @type {[name: "fov" | "sensitivity" | "volume", format: (value: number) => string][]} */
const SLIDERS = [
  ["fov", (degrees) => `${degrees}°`],
  ["sensitivity", (radians) => (radians * 1000).toFixed(1)],
  ["volume", (share) => `${Math.round(share * 100)}%`],
];
/** @type {[name: "invert_mouse" | "netgraph" | "hide_racers" | "hide_ghost", id: string][]} */
const SWITCHES = [
  ["invert_mouse", "invert-mouse"],
  ["netgraph", "show-netgraph"],
  ["hide_racers", "hide-racers"],
  ["hide_ghost", "hide-ghost"],
];

/** @param {string} line */
const change = (line) => core.call("change_setting", line);

for (const [name] of SLIDERS) {
  byId(name).addEventListener("input", () => change(`${name} ${inputById(name).value}`));
}
for (const [name, id] of SWITCHES) {
  byId(id).addEventListener("change", () => change(`${name} ${Number(inputById(id).checked)}`));
}
const quality = /** @type {HTMLSelectElement} */ (byId("quality"));
quality.addEventListener("change", () => change(`quality ${quality.value}`));
byId("sky").addEventListener("input", () => {
  const channels = inputById("sky").value.match(/\w\w/g) ?? [];
  change(`skybox ${channels.map((hex) => parseInt(hex, 16) / 255).join(" ")}`);
});
byId("reset-settings").addEventListener("click", () => core.call("reset_view_settings"));

core.on("settings", (settings) => {
  [inputById("fov").min, inputById("fov").max] = settings.fovRange.map(String);
  for (const [name, format] of SLIDERS) {
    inputById(name).value = String(settings[name]);
    setText(/** @type {HTMLElement} */ (byId(name).previousElementSibling), format(settings[name]));
  }
  for (const [name, id] of SWITCHES) inputById(id).checked = settings[name];
  quality.value = settings.quality;
  inputById("sky").value = settings.sky;
});
