// The menu's Arenas and Courses tabs, and the offer of a lesson.

import * as core from "../core.js";
import { isLearner } from "../hud/hud.js";
import { extras } from "../loading/later.js";
import { byId, element } from "../widgets/dom.js";
import { askAsAdmin, isAdmin } from "./admin.js";
import { takeMapVote } from "./map_vote.js";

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

export let currentMap = "";

/** @param {string} name */
export const isShipped = (name) => [...ARENAS, ...COURSES].some((map) => map.name === name);

/**
 * Empty for a map that has none.
 * @param {string} name
 */
export function pictureOf(name) {
  if (!isShipped(name)) return "";
  // A lazy picture is not fetched until its tab is opened.
  const picture = element("img", { loading: "lazy", alt: "", draggable: false });
  picture.src = `map-${name}.avif`;
  return picture;
}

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

/** @param {string} name which may be an arena's */
async function loadSavedCourse(name) {
  if (isAdmin() || name === currentMap) load(name);
  else (await extras())?.playSavedCourse(name);
}

/** @type {(name: string, choose: (name: string) => unknown, ...label: string[]) => HTMLElement} */
const mapButton = (name, choose, ...label) =>
  element("button", { value: name, onclick: () => takeMapVote(name) || choose(name) }, ...label);

/**
 * @param {Shipped} map
 * @param {(name: string) => unknown} choose
 */
function mapCard({ name, blurb }, choose) {
  const card = mapButton(name, choose);
  card.className = "map-card";
  card.append(pictureOf(name), element("b", {}, name), element("span", {}, blurb));
  return card;
}

function markCurrent() {
  for (const button of document.querySelectorAll(".maps button")) {
    button.setAttribute("aria-current", String(button.getAttribute("value") === currentMap));
  }
}

const [arenas, courses] = document.querySelectorAll(".featured-maps");
const [savedArenas, savedCourses] = document.querySelectorAll(".saved-maps");
arenas.append(...ARENAS.map((map) => mapCard(map, load)));
courses.append(...COURSES.map((map) => mapCard(map, loadCourse)));

// Only a name is known of a saved map, so it is in both tabs.
core.on("maps", ({ names }) => {
  const saved = names.filter((name) => !isShipped(name));
  savedArenas.replaceChildren(...saved.map((name) => mapButton(name, load, name)));
  savedCourses.replaceChildren(...saved.map((name) => mapButton(name, loadSavedCourse, name)));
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
