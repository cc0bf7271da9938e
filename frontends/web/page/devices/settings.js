// The Settings tab's rows for touch and for a gamepad. Each shows once its device has been used.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { byId, element, setText } from "../widgets/dom.js";

/**
 * @typedef {object} Setting
 * @property {"touch_speed" | "left_handed" | "stick_speed" | "stick_curve" | "dead_zone" | "rumble"} name
 * @property {string} label
 * @property {device.Device[]} devices
 * @property {number} [step] of its slider, or else it is a switch
 * @property {(value: number) => string} [format]
 */

/** @type {Setting[]} */
const SETTINGS = [
  {
    name: "touch_speed",
    label: "Look speed",
    devices: ["touch"],
    step: 0.0005,
    format: (radians) => (radians * 1000).toFixed(1),
  },
  { name: "left_handed", label: "Left-handed", devices: ["touch"] },
  {
    name: "stick_speed",
    label: "Stick speed",
    devices: ["gamepad"],
    step: 20,
    format: (degrees) => `${degrees}°/s`,
  },
  { name: "stick_curve", label: "Stick curve", devices: ["gamepad"], step: 0.25 },
  { name: "dead_zone", label: "Dead zone", devices: ["gamepad"], step: 0.025 },
  { name: "rumble", label: "Rumble", devices: ["touch", "gamepad"] },
];

/** @param {Setting} setting */
function settingRow({ name, label, devices, step, format = String }) {
  const id = name.replace("_", "-");
  const input = element("input", { id, type: step ? "range" : "checkbox" });
  input.addEventListener("input", () => {
    core.call("change_setting", `${name} ${step ? input.value : Number(input.checked)}`);
  });
  const output = element("output");
  core.on("settings", (settings) => {
    const value = settings[name];
    if (typeof value === "boolean") return void (input.checked = value);
    const { min, max } = settings.deviceRanges.find((each) => each.name === name) ?? {};
    Object.assign(input, { min, max, step, value });
    setText(output, format(value));
  });

  const properties = { className: "row", htmlFor: id, hidden: true };
  const row = element("label", properties, label, step ? output : "", input);
  const showIfUsed = () => (row.hidden = !devices.some((each) => device.used.has(each)));
  showIfUsed();
  device.onChange(showIfUsed);
  return row;
}

byId("settings-tab")
  .querySelector("h2")
  ?.after(...SETTINGS.map(settingRow));
