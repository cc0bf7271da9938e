// The editor's strip and the size of its drag.

import * as core from "../core.js";
import { keyFor } from "../input/keys.js";
import { byId, element, setText } from "../widgets/dom.js";
import { HINTS } from "./hints.js";

/** @type {keyof HINTS} */
let mode = "pointing";

/** @type {Record<string, string>} In a hint the wheel turns both ways, and an arrow is drawn. */
const SHORTER = { "Wheel up": "Wheel", Left: "←", Up: "↑", Down: "↓", Right: "→" };
/** @type {Record<string, string>} */
const DRAGS = { Click: "Left drag", "Right click": "Right drag" };

/** @param {string} action */
function key(action) {
  const shown = keyFor(action);
  const label = shown.textContent ?? "";
  if (/^(wheel|slide)/.test(action)) shown.textContent = SHORTER[label] ?? label;
  else if (mode === "pointing") shown.textContent = DRAGS[label] ?? label;
  return shown;
}

/** @param {...(Node | string)} parts */
function hint(...parts) {
  return element("li", {}, ...parts);
}

const grid = element("b", { id: "editor-grid" });
const palette = element("ol", { id: "editor-palette" });
const materialName = element("span", { id: "editor-material" });
const gridKeys = element("span");
const materialKeys = element("span");
const flying = element("ol", { className: "hints" });
const hints = element("ol", { id: "editor-hints", className: "hints" });
const focus = element("p", { id: "editor-focus" });
const arcs = element("p", { id: "editor-arcs" });
const arcsHint = new Text("jump arcs");
const trying = element("ol", { className: "hints" });

byId("aim").append(focus);
byId("hud").append(
  element(
    "section",
    { id: "editor" },
    arcs,
    hints,
    element(
      "div",
      {},
      element("p", {}, gridKeys, element("span", {}, "Grid"), grid),
      element("div", {}, materialKeys, palette, materialName),
      flying,
      trying,
    ),
  ),
);

core.on("palette", ({ materials }) => {
  for (const [index, { name, colour }] of materials.entries()) {
    const swatch = element("li", { title: name }, String(index));
    swatch.style.background = colour;
    palette.append(swatch);
  }
});

core.on("editor_strip", (strip) => {
  setText(grid, strip.grid);
  for (const [index, swatch] of [...palette.querySelectorAll("li")].entries()) {
    swatch.classList.toggle("chosen", index === strip.material);
    if (index === strip.material) setText(materialName, swatch.title);
  }
  mode = strip.mode;
  showHints();
});

core.on("editor_focus", ({ kind, size, zone }) => {
  focus.dataset.kind = kind ?? "";
  setText(focus, kind ? `${zone || kind} ${size.join(" × ")}` : "");
});

function showHints() {
  hints.replaceChildren(
    ...HINTS[mode].map(([actions, label]) => hint(...actions.split(" ").map(key), label)),
  );
}

function showKeys() {
  showHints();
  gridKeys.replaceChildren(key("finer_grid"), " ", key("coarser_grid"));
  materialKeys.replaceChildren(key("previous_material"), " ", key("next_material"));
  flying.replaceChildren(
    hint(keyFor("fly_up"), keyFor("fly_down"), "up, down"),
    hint(keyFor("sprint"), "fast"),
    hint(keyFor("editor"), "play"),
  );
  trying.replaceChildren(
    hint(keyFor("jump_arcs"), arcsHint),
    hint(keyFor("try_here"), "try here"),
    hint(keyFor("check_course"), "check course"),
  );
}

core.on("jump_arcs", ({ summary, followsCrosshair }) => {
  setText(arcs, summary);
  if (followsCrosshair) arcsHint.data = "pin arcs";
  else arcsHint.data = summary ? "hide arcs" : "jump arcs";
});

core.on("settings", showKeys);
core.call("start_editor_views");
