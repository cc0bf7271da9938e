// The menu's map list.

import * as core from "../core.js";
import { byId, element } from "../dom.js";
import { askAsAdmin } from "./admin.js";

/** The shipped maps. tests/support/screenshots.js takes their pictures. */
const FEATURED = [
  { name: "spire", title: "Spire", blurb: "Towers and floating islands, for 8 to 16" },
  { name: "ascent", title: "Ascent", blurb: "A rocket-jump course, up to the summit" },
  { name: "duel", title: "Duel", blurb: "Two keeps across a canal, one on one" },
  { name: "default", title: "Default", blurb: "A small yard to fight in and build on" },
];

let currentMap = "";

/**
 * @param {string} name
 * @param {...(Node | string)} content
 */
function mapButton(name, ...content) {
  const onclick = () => name !== currentMap && askAsAdmin("change the map", `load ${name}`);
  return element("button", { value: name, onclick }, ...content);
}

/** @param {(typeof FEATURED)[number]} map */
function mapCard({ name, title, blurb }) {
  const picture = element("img", { src: `map-${name}.avif`, alt: "", draggable: false });
  const card = mapButton(name, picture, element("b", {}, title), element("span", {}, blurb));
  card.className = "map-card";
  return card;
}

function markCurrent() {
  for (const button of byId("maps-tab").querySelectorAll("button")) {
    button.setAttribute("aria-current", String(button.value === currentMap));
  }
}

byId("featured-maps").append(...FEATURED.map(mapCard));

core.on("maps", ({ names }) => {
  const saved = names.filter((name) => !FEATURED.some((map) => map.name === name));
  byId("saved-maps").replaceChildren(...saved.map((name) => mapButton(name, name)));
  markCurrent();
});

core.on("match", ({ map }) => {
  if (map === currentMap) return;
  currentMap = map;
  markCurrent();
  core.call("list_maps");
});
