// Offers an admin to end the fighting on a course, as on an arena that has been given a start.

import * as core from "../core.js";
import { keyFor } from "../input/keys.js";
import { isAdmin, mayChange } from "../menu/admin.js";
import { button } from "../widgets/buttons.js";
import { byId, element } from "../widgets/dom.js";

const TEXT = "This course is still a deathmatch.";

let isDeathmatch = false;
let bots = 0;
let hasTimeLimit = false;

function makeRace() {
  if (!mayChange("change the match")) return;
  const rules = ["pvp", "frag_limit", ...(hasTimeLimit ? ["time_limit"] : [])];
  const commands = [...Array(bots).fill("delbot"), ...rules.map((rule) => `rule ${rule} 0`)];
  for (const command of commands) core.call("ask_host", command);
}

export const raceOffer = element(
  "p",
  { id: "race-offer", hidden: true },
  `${TEXT} A race has no damage, no bots and no frag limit.`,
  button("make-race", "Make it a race", makeRace),
);
// The editor has the mouse, so this only points to the button.
const editorHint = element("p", { id: "race-hint", hidden: true });
byId("hud").append(editorHint);

const show = () => (raceOffer.hidden = editorHint.hidden = !isDeathmatch || !isAdmin());

core.on("settings", () => {
  editorHint.replaceChildren(`${TEXT} `, keyFor("menu"), " Records: Make it a race");
});
core.on("match", ({ players, timeLimit }) => {
  bots = players.filter(({ isBot }) => isBot).length;
  hasTimeLimit = timeLimit > 0;
});
core.on("run", ({ isCourse, allowsPractice }) => {
  isDeathmatch = isCourse && !allowsPractice;
  show();
});
core.on("privileges", show);
