// The names over other players' heads.

import * as core from "../core.js";
import { byId, nameOf } from "../widgets/dom.js";
import { place } from "./placing.js";

/** Each tag comes as a player's id, then x and y in steps across the screen. */
const NUMBERS_PER_TAG = 3;

/** @typedef {(import("../widgets/dom.js").PlayerLabel & { id: number })[]} Tagged */

/** @type {{ id: number, label: HTMLElement }[]} */
let tags = [];
/** @type {Tagged} */
let inMatch = [];
/** @type {Tagged | undefined} */
let inRecording;
/** @type {Tagged} */
let ghosts = [];

/** The id that a ghost's tag has, as frontends/web/scene/name_tags.cpp numbers them. */
export const ghostId = (/** @type {number} */ slot) => -1 - slot;

/** @param {Tagged} tagged the ghosts in the match */
export function nameGhostsAfter(tagged) {
  ghosts = tagged;
  nameTagsAfter(inRecording);
}

/** @param {Tagged | undefined} tagged a recording's, or nothing to go back to the match's */
export function nameTagsAfter(tagged) {
  // Each program moves only the tags that it has shown itself.
  if (Boolean(tagged) !== Boolean(inRecording)) makeTags([]);
  inRecording = tagged;
  makeTags(tagged ?? [...inMatch, ...ghosts]);
}

core.on("match", ({ players }) => {
  inMatch = players;
  nameTagsAfter(inRecording);
});

/** @param {Tagged} tagged */
function makeTags(tagged) {
  const unused = new Map(tags.map(({ id, label }) => [id, label]));
  tags = tagged.map((player) => {
    const old = unused.get(player.id);
    if (old?.textContent === player.name && unused.delete(player.id)) {
      return { id: player.id, label: old };
    }
    const label = Object.assign(nameOf(player), { hidden: true });
    return { id: player.id, label: byId("tags").appendChild(label) };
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
