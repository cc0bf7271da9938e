// The editor's strip and the size of its drag, and the ways to download and upload a map.

import * as core from "../core.js";
import { byId, element, setText } from "../dom.js";
import * as files from "../files.js";
import { mayChange } from "../menu/admin.js";
import { keyFor, relabel } from "../input/keys.js";

const MAX_MAP_MEBIBYTES = 33;

/** @param {string} label */
function key(label) {
  return element("kbd", {}, relabel(label));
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
const upload = element("p", { id: "upload", className: "banner", hidden: true });

byId("aim").append(focus);
byId("notices").before(upload);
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
  hints.replaceChildren(
    ...strip.hints.map(({ keys, label }) => hint(...keys.split("+").map(key), label)),
  );
});

core.on("editor_focus", ({ kind, size }) => {
  focus.dataset.kind = kind ?? "";
  setText(focus, kind ? `${kind} ${size.join(" × ")}` : "");
});

core.on("settings", () => {
  if (palette.children.length === 0) core.call("describe_palette");
  gridKeys.replaceChildren(key("["), " ", key("]"));
  materialKeys.replaceChildren(key(","), " ", key("."));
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
});

core.on("jump_arcs", ({ summary, followsCrosshair }) => {
  setText(arcs, summary);
  if (followsCrosshair) arcsHint.data = "pin arcs";
  else arcsHint.data = summary ? "hide arcs" : "jump arcs";
});

core.on("upload", ({ percent }) => {
  upload.hidden = percent === undefined;
  setText(upload, `Uploading the map… ${percent ?? 100}%`);
});

files.accept([".qekmap", ".cmap", ".edits"], MAX_MAP_MEBIBYTES, (name, content) => {
  if (mayChange("upload a map")) core.call("upload_map", name, content);
});

const onclick = () => core.call("console_run", "download");
byId("match-actions").append(element("button", { id: "download-map", onclick }, "Download map"));
