// The menu's Rooms tab, and its list of the public rooms.

import { MAIN_ROOM, linkedRoom } from "../address.js";
import * as core from "../core.js";
import { pictureOf } from "../menu/maps.js";
import { refreshWhileShown } from "../menu/tabs.js";
import { goToRoom } from "../net/connection.js";
import { follow } from "../net/heard.js";
import { ask, hasType, reasonOf } from "../net/hosting.js";
import { counted } from "../widgets/counted.js";
import { byId, element, group, setText } from "../widgets/dom.js";
import { badge, listItem, note, showChildren } from "../widgets/lists.js";
import { newRoomRow } from "./new_room.js";
import { answers, thisRoom } from "./this_room.js";

/** @typedef {{ name: string, map: string, players: number }} Room */

const MAX_LISTED = 100;
/** A shorter list is not worth searching. */
const SEARCH_FROM = 10;

/** @type {Room[]} */
let rooms = [];
let trouble = "";
let isAsking = false;
let isPointedAt = false;

const tab = byId("rooms-tab");
const search = element("input", {
  type: "text",
  placeholder: "Find a room or a map",
  ariaLabel: "Find a room or a map",
  autocomplete: "off",
  oninput: show,
});
const list = element("ol", { id: "rooms", className: "entries" });
const footnote = note();

/** @param {Room} room */
function itemFor({ name, map, players }) {
  const isCurrent = name === linkedRoom();
  const join = element(
    "button",
    { name: "join", className: "entry", onclick: () => goToRoom(name) },
    group("picture", pictureOf(map)),
    group("titled", element("b", { className: "name" }, name), element("small", {}, map)),
    isCurrent ? badge("you are here", "staff") : "",
    element(
      "span",
      { className: players ? "count busy" : "count" },
      players ? counted(players, "player") : "empty",
    ),
  );
  join.setAttribute("aria-current", String(isCurrent));
  return listItem(name, join);
}

function show() {
  const wanted = search.value.trim().toLowerCase();
  const found = rooms.filter(({ name, map }) => `${name} ${map}`.toLowerCase().includes(wanted));
  search.hidden = rooms.length < SEARCH_FROM && !search.value;
  showChildren(list, found.slice(0, MAX_LISTED).map(itemFor));
  if (trouble) setText(footnote, trouble);
  else if (found.length > MAX_LISTED)
    setText(footnote, `The first ${MAX_LISTED} of ${found.length}.`);
  else setText(footnote, wanted && found.length === 0 ? "No public room has that name." : "");
}

/**
 * The server puts the busiest first, but a room must not move away from under the mouse.
 * @param {Room[]} latest
 */
function inShownOrder(latest) {
  const places = new Map(rooms.map(({ name }, index) => [name, index]));
  /** @param {Room} room */
  const placeOf = ({ name }) => places.get(name) ?? places.size;
  return latest.sort((a, b) => placeOf(a) - placeOf(b));
}

/** @returns {Promise<Room[] | string>} the rooms, or why not */
async function fetchRooms() {
  const answer = await ask(`rooms${location.search}`);
  if (!answer) return "The server cannot be reached.";
  if (!answer.ok || !hasType(answer, "json")) return reasonOf(answer);
  return answer.json().catch(() => "The list of rooms did not arrive whole.");
}

async function refresh() {
  if (isAsking || !tab.offsetParent) return;
  isAsking = true;
  if (linkedRoom() !== MAIN_ROOM) core.call("ask_people"); // to know whether the player made the room
  const latest = await fetchRooms();
  isAsking = false;
  trouble = typeof latest === "string" ? latest : "";
  if (typeof latest !== "string") rooms = isPointedAt ? inShownOrder(latest) : latest;
  show();
}

list.addEventListener("pointerenter", () => (isPointedAt = true));
list.addEventListener("pointerleave", () => (isPointedAt = false));
tab.append(
  element("header", {}, element("h2", {}, "Rooms")),
  thisRoom,
  answers.box,
  group("views", search, list, footnote),
  newRoomRow,
);
refreshWhileShown("rooms", refresh);
follow("standing", () => {
  show();
  refresh();
});
