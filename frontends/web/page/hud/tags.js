// The names over other players' heads.

import * as core from "../core.js";
import { byId, nameOf } from "../dom.js";
import { place } from "./placing.js";

/** Each tag comes as a player's id, then x and y in steps across the screen. */
const NUMBERS_PER_TAG = 3;

/** @typedef {(import("../dom.js").Person & { id: number })[]} People */

/** @type {{ id: number, label: HTMLElement }[]} */
let tags = [];
/** @type {People} */
let matchPeople = [];
/** @type {People | undefined} */
let otherPeople;
/** @type {People} */
let ghosts = [];

/** The id that a ghost's tag has, as frontends/web/scene/name_tags.cpp numbers them. */
export const ghostId = (/** @type {number} */ slot) => -1 - slot;

/** @param {People} people the ghosts in the match */
export function nameGhostsAfter(people) {
  ghosts = people;
  nameTagsAfter(otherPeople);
}

/** @param {People | undefined} people a recording's, or nothing to go back to the match's */
export function nameTagsAfter(people) {
  // Each program moves only the tags that it has shown itself.
  if (Boolean(people) !== Boolean(otherPeople)) makeTags([]);
  otherPeople = people;
  makeTags(people ?? [...matchPeople, ...ghosts]);
}

core.on("match", ({ players }) => {
  matchPeople = players;
  nameTagsAfter(otherPeople);
});

/** @param {People} people */
function makeTags(people) {
  const unused = new Map(tags.map(({ id, label }) => [id, label]));
  tags = people.map((person) => {
    const old = unused.get(person.id);
    if (old?.textContent === person.name && unused.delete(person.id)) {
      return { id: person.id, label: old };
    }
    const label = Object.assign(nameOf(person), { hidden: true });
    return { id: person.id, label: byId("tags").appendChild(label) };
  });
  for (const label of unused.values()) label.remove();
}

/**
 * This runs in every frame, and an iterator would be garbage.
 * @param {Int32Array} numbers
 */
function placeTags(numbers) {
  for (let index = 0; index < tags.length; index++) {
    const { id, label } = tags[index];
    let at = 0;
    while (at < numbers.length && numbers[at] !== id) at += NUMBERS_PER_TAG;
    const isShown = at < numbers.length;
    if (label.hidden === isShown) label.hidden = !isShown;
    if (isShown) place(label, numbers[at + 1], numbers[at + 2]);
  }
}

core.borrow("tags", placeTags);
core.viewer.borrow("tags", placeTags);
