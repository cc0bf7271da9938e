// The buttons that a touch screen shows over the game, and what hints call them.

import * as core from "../core.js";
import { labellers } from "../input/keys.js";
import { byId, element } from "../widgets/dom.js";

/**
 * `keys` are the actions that it holds, between spaces. An icon is a path in a square of 24.
 * @typedef {[keys: string, label: string, shownWhile?: string, icon?: string]} Button
 */

const UP = "M6 14l6-6 6 6M6 20l6-6 6 6";

/** @type {Button[]} */
const ALONG_THE_TOP = [
  ["menu", "Menu", "", "M4 6h16M4 12h16M4 18h16"],
  ["chat", "Chat", "", "M4 5h16v11H10l-4 4v-4H4z"],
  ["scoreboard", "Scores", "playing", "M3 20v-7h6v7M9 20V5h6v15M15 20V10h6v10z M3 20h12"],
  ["restart", "Restart", "on-course", "M5 4v5h5M5.5 9a7.500 7.500 0 1 1-.5 5"],
  ["undo", "Undo", "editing", "M8 5l-4 4 4 4M4 9h11a5 5 0 0 1 0 10h-4"],
  ["redo", "Redo", "editing", "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h4"],
  ["editor", "Play", "editing", "M8 5l11 7-11 7z"],
  ["more", "More", "", "M5 12h.5M11.750 12h.5M18.500 12h.5"],
];

/** @type {Button[]} The thumb that holds one of these goes on aiming. */
const UNDER_THE_THUMB = [
  ["fire", "Fire", "playing", "M12 2v5M12 17v5M2 12h5M17 12h5M12 5a7 7 0 1 0 .01 0"],
  [
    "rocket_jump",
    "Rocket jump",
    "playing",
    "M12 2c4 3 4 8 3 13H9C8 10 8 5 12 2zM9 12l-3 5h3M15 12l3 5h-3M12 18v4",
  ],
  ["jump", "Jump", "playing", "M6 13l6-6 6 6M6 19h12"],
  ["build", "Build", "editing", "M12 5v14M5 12h14"],
  ["carve", "Carve", "editing", "M5 12h14"],
  ["paint build", "Paint", "editing", "M12 3c4 6 6 8 6 12a6 6 0 0 1-12 0c0-4 2-6 6-12z"],
  ["fly_up", "Fly up", "editing", UP],
  ["fly_down", "Fly down", "editing", "M6 10l6 6 6-6M6 4l6 6 6-6"],
];

/** @type {Button[]} */
const IN_THE_TRAY = [
  ["editor", "Edit", "playing"],
  ["crouch", "Crouch", "playing"],
  ["save_position", "Save position", "on-course"],
  ["load_position", "Go back", "on-course"],
  ["rewind", "Rewind", "on-course"],
  ["previous_checkpoint", "Last checkpoint", "on-course"],
  ["next_checkpoint", "Next checkpoint", "on-course"],
  ["take_over", "Take over", "on-course"],
  ["watch", "Watch", "on-course"],
  ["drag_selection", "Select", "editing"],
  ["cancel", "Cancel", "editing"],
  ["wheel_away", "Push", "editing"],
  ["wheel_back", "Pull", "editing"],
  ["fill", "Fill", "editing"],
  ["erase", "Delete", "editing"],
  ["ramp", "Ramp", "editing"],
  ["copy", "Copy", "editing"],
  ["paste", "Paste", "editing"],
  ["rotate", "Rotate", "editing"],
  ["mirror", "Mirror", "editing"],
  ["spawn", "Spawn", "editing"],
  ["zone", "Zone", "editing"],
  ["jump_arcs", "Arcs", "editing"],
  ["try_here", "Try", "editing"],
];

/** @param {string} outline */
function iconOf(outline) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(path).setAttribute("d", outline);
  return svg;
}

/** @type {(id: string, buttons: Button[]) => HTMLElement} */
function buttonGroup(id, buttons) {
  const made = buttons.map(([keys, label, className = "", icon]) => {
    const content = [icon ? iconOf(icon) : "", element("span", {}, label)];
    const button = element("button", { className, ariaLabel: label, tabIndex: -1 }, ...content);
    button.dataset.keys = keys;
    return button;
  });
  return element("div", { id }, ...made);
}

export const stick = element("div", { id: "touch-stick" }, element("i"));
export const thumbButtons = buttonGroup("touch-thumb", UNDER_THE_THUMB);
export const layer = element(
  "div",
  { id: "touch", className: "layer" },
  stick,
  thumbButtons,
  buttonGroup("touch-top", ALONG_THE_TOP),
  buttonGroup("touch-tray", IN_THE_TRAY),
);
// Under the HUD, parts of which can be tapped too.
byId("hud").before(layer);

export const isLeftHanded = () => layer.classList.contains("left-handed");
core.on("settings", (settings) => layer.classList.toggle("left-handed", settings.left_handed));

/** @type {Record<string, string>} */
const LABELS = {
  ...Object.fromEntries([...ALONG_THE_TOP, ...UNDER_THE_THUMB, ...IN_THE_TRAY]),
  finer_grid: "−",
  coarser_grid: "+",
  previous_material: "‹",
  next_material: "›",
  vote_yes: "✓",
  vote_no: "✕",
};

labellers.touch = (action) => {
  if (action !== "forward" && action !== "look") return LABELS[action];
  return (action === "look") === isLeftHanded() ? "Left thumb" : "Right thumb";
};
