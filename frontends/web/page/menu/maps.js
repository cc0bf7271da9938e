// The menu's Arenas and Courses tabs, and the offer of a lesson.

import * as core from "../core.js";
import { byId, element } from "../dom.js";
import { isLearner } from "../hud/hud.js";
import { extras } from "../later.js";
import { askAsAdmin, isAdmin } from "./admin.js";

/** @typedef {{ name: string, blurb: string }} Shipped */

/** @type {Shipped[]} tests/support/screenshots.js takes these maps' pictures. */
const ARENAS = [
  { name: "spire", blurb: "Towers and floating islands, for 8 to 16" },
  { name: "duel", blurb: "Two keeps across a canal, one on one" },
  { name: "default", blurb: "A small yard to fight in and build on" },
];
/** @type {Shipped[]} */
const COURSES = [
  { name: "lesson", blurb: "Your first rocket jump, in two minutes" },
  { name: "sprint", blurb: "Twenty seconds, flat out" },
  { name: "ascent", blurb: "Ledge by ledge, up to the summit" },
  { name: "ricochet", blurb: "Wall shots, pads and ramps" },
  { name: "odyssey", blurb: "A long way, in a world four times as wide" },
];

let currentMap = "";

/** @type {(name: string) => unknown} */
const load = (name) => name !== currentMap && askAsAdmin("change the map", `load ${name}`);

/**
 * A course needs no company, so whoever may not change the server's map races it offline.
 * @param {string} name
 */
async function loadCourse(name) {
  if (isAdmin() || name === currentMap) load(name);
  else (await extras())?.playOffline(name);
}

/**
 * @param {Shipped} map
 * @param {(name: string) => unknown} choose
 */
function mapCard({ name, blurb }, choose) {
  // A lazy picture is not fetched until its tab is opened.
  const picture = element("img", { loading: "lazy", alt: "", draggable: false });
  picture.src = `map-${name}.avif`;
  const properties = { className: "map-card", value: name, onclick: () => choose(name) };
  return element("button", properties, picture, element("b", {}, name), element("span", {}, blurb));
}

function markCurrent() {
  for (const button of document.querySelectorAll(".maps button")) {
    button.setAttribute("aria-current", String(button.getAttribute("value") === currentMap));
  }
}

const [arenas, courses] = document.querySelectorAll(".featured-maps");
arenas.append(...ARENAS.map((map) => mapCard(map, load)));
courses.append(...COURSES.map((map) => mapCard(map, loadCourse)));

// Only a name is known of a saved map, so it is in both tabs.
core.on("maps", ({ names }) => {
  const saved = names.filter((name) => ![...ARENAS, ...COURSES].some((map) => map.name === name));
  for (const list of document.querySelectorAll(".saved-maps")) {
    list.replaceChildren(
      ...saved.map((name) => element("button", { value: name, onclick: () => load(name) }, name)),
    );
  }
  markCurrent();
});

const offerLesson = () => (byId("lesson").hidden = !isLearner() || currentMap === "lesson");

// Offline, so that a newcomer's first click changes nobody else's map.
byId("lesson").addEventListener("click", async () => (await extras())?.playOffline("lesson", true));
offerLesson();
core.on("rocket_jumped", offerLesson);

core.on("match", ({ map }) => {
  if (map === currentMap) return;
  currentMap = map;
  markCurrent();
  offerLesson();
  core.call("list_maps");
});
