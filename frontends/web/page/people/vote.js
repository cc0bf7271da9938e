// The line that shows a vote while it is under way.

import * as core from "../core.js";
import { keyFor } from "../input/keys.js";
import { follow, heard } from "../net/heard.js";
import { byId, element, group, setText } from "../widgets/dom.js";
import { quoted, showChildren } from "../widgets/lists.js";

const question = element("span", { role: "status" });
const tally = element("b", { id: "vote-tally" });
const clock = element("small", { id: "vote-clock" });
const choices = group("buttons");
const line = element("div", { id: "vote", hidden: true }, question, tally, choices, clock);
byId("notices").before(line);

let timer = 0;

/** @type {(word: string, label: string) => HTMLElement} */
function choice(word, label) {
  const onclick = () => core.call("ask_host", `vote ${word}`);
  return element("button", { name: word, onclick }, keyFor(`vote_${word}`), ` ${label}`);
}

function showChoices() {
  showChildren(choices, heard.vote?.awaitsYou ? [choice("yes", "Yes"), choice("no", "No")] : []);
}

/** @param {number} seconds */
function countDown(seconds) {
  setText(clock, `${seconds} s`);
  if (seconds > 0) timer = window.setTimeout(() => countDown(seconds - 1), 1000);
}

follow("vote", (vote) => {
  clearTimeout(timer);
  line.hidden = !vote?.question;
  if (!vote?.question) return;
  question.replaceChildren(
    quoted(vote.caller),
    " asks: ",
    element("b", {}, quoted(vote.question), "?"),
  );
  setText(tally, `${vote.yes} of ${vote.needed} yes${vote.no ? `, ${vote.no} no` : ""}`);
  showChoices();
  countDown(vote.secondsLeft);
});
core.on("settings", showChoices);
