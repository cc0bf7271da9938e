// Calling a vote on the map, in the Arenas and Courses tabs. It takes a click of its own, so that a
// newcomer's first changes nobody else's map.

import * as core from "../core.js";
import { follow } from "../net/heard.js";
import { byId, element, setText } from "../widgets/dom.js";
import { isAdmin } from "./admin.js";
import { refreshWhileShown } from "./tabs.js";

let isChoosing = false;

const askWhoIsHere = () => isAdmin() || core.call("ask_people");

const offers = ["maps", "courses"].map((tab) => {
  const text = element("span");
  const button = element("button", { onclick: () => setChoosing(!isChoosing) });
  const line = element("p", { className: "map-vote" }, text, button);
  byId(`${tab}-tab`).prepend(line);
  refreshWhileShown(tab, askWhoIsHere);
  return { line, text, button };
});

/** @param {boolean} next */
function setChoosing(next) {
  isChoosing = next;
  for (const { text, button } of offers) {
    setText(text, next ? "Choose the map to vote for." : "No admin is here.");
    setText(button, next ? "Cancel" : "Call a vote");
  }
}

/** @param {boolean} mayVote */
function offer(mayVote) {
  for (const { line } of offers) line.hidden = !mayVote;
  if (!mayVote) setChoosing(false);
}

/**
 * Says whether a click on this map was for a vote, which is then called.
 * @param {string} name
 */
export function takeMapVote(name) {
  if (!isChoosing) return false;
  setChoosing(false);
  core.call("ask_host", `vote map ${name}`);
  return true;
}

follow("people", (people) => offer(Boolean(people?.mayVote)));
core.on("privileges", () => (isAdmin() ? offer(false) : askWhoIsHere()));
