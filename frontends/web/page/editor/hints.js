// The keys that the editor's strip shows in each of its modes.

/** @typedef {import("../bridge/types.js").GameMessages["editor_strip"]["mode"]} EditMode */
/** @typedef {[actions: string, label: string]} Hint The actions are between spaces. */

const SLIDE = "slide_left slide_ahead slide_back slide_right";

/** @type {Hint[]} */
const ZONE_HINTS = [
  ["wheel_away", "kind"],
  ["select wheel_away", "height"],
  [SLIDE, "move"],
  ["erase", "remove"],
  ["undo", "undo"],
  ["cancel", "done"],
];

/** @type {Record<EditMode, Hint[]>} */
export const HINTS = {
  pointing: [
    ["build", "build"],
    ["carve", "carve"],
    ["paint build", "paint"],
    ["select build", "select"],
    ["corner wheel_away", "corner"],
    ["edge wheel_away", "edge"],
    ["paste", "paste"],
    ["spawn", "spawn point"],
    ["zone", "choose zone (select first to make one)"],
    ["undo", "undo"],
    ["redo", "redo"],
  ],
  selecting: [
    ["wheel_away", "depth"],
    ["cancel", "cancel"],
  ],
  selected: [
    ["wheel_away", "push, pull"],
    ["select wheel_away", "depth"],
    ["select carve", "extend"],
    ["fill", "fill"],
    ["erase", "delete"],
    ["paint", "paint"],
    ["ramp", "ramp"],
    ["copy", "copy"],
    ["paste", "paste"],
    ["rotate", "rotate"],
    ["mirror", "mirror"],
    ["upturn", "upside down"],
    [SLIDE, "move"],
    ["zone", "make zone"],
    ["undo", "undo"],
    ["cancel", "deselect"],
  ],
  pasting: [
    ["build", "paste"],
    ["wheel_away", "sink, lift"],
    ["rotate", "rotate"],
    ["mirror", "mirror"],
    ["cancel", "cancel"],
  ],
  zone: ZONE_HINTS,
  aimed_zone: [["build", "aim"], ["rotate", "turn the exit"], ...ZONE_HINTS],
  sign: [["build", "put here"], ...ZONE_HINTS.slice(2)],
};
