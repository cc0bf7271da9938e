// The names over other players' heads.

import * as core from "./core.js";
import { byId, nameOf } from "./dom.js";

/** Each tag is a player's id, then x and y as fractions of the screen. */
const FLOATS_PER_TAG = 3;

/** @type {Map<number, HTMLElement>} */
const tags = new Map();
/** @type {Set<number>} */
const placed = new Set();

/** @typedef {(import("./dom.js").Person & { id: number })[]} People */

/** @type {People} */
let matchPeople = [];
/** @type {People | undefined} */
let otherPeople;

/** @param {People | undefined} people a recording's, or nothing to go back to the match's */
export function nameTagsAfter(people) {
  otherPeople = people;
  makeTags(people ?? matchPeople);
}

core.on("match", (/** @type {import("./scoreboard.js").Match} */ { players }) => {
  matchPeople = players;
  makeTags(otherPeople ?? players);
});

/** @param {People} players */
function makeTags(players) {
  for (const [id, tag] of tags) {
    if (players.some((player) => player.id === id && player.name === tag.textContent)) continue;
    tag.remove();
    tags.delete(id);
  }
  for (const player of players.filter(({ id }) => !tags.has(id))) {
    const tag = Object.assign(nameOf(player), { hidden: true });
    tags.set(player.id, byId("tags").appendChild(tag));
  }
}

core.on("tags", (/** @type {Float32Array} */ floats) => {
  placed.clear();
  for (let at = 0; at < floats.length; at += FLOATS_PER_TAG) {
    const tag = tags.get(floats[at]);
    if (!tag) continue;
    const [x, y] = [floats[at + 1] * 100, floats[at + 2] * 100];
    tag.style.transform = `translate(${x}vw, ${y}vh) translate(-50%, -100%)`;
    placed.add(floats[at]);
  }
  for (const [id, tag] of tags) {
    if (tag.hidden === placed.has(id)) tag.hidden = !tag.hidden;
  }
});
