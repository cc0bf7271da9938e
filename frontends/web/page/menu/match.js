// The menu's Match tab. Each button stands for a console command, which the host may refuse.

import * as connection from "../net/connection.js";
import * as core from "../core.js";
import { byId, element, formatClock, setText } from "../dom.js";
import * as files from "../files.js";

/** In the order of bots::Skill. */
const SKILLS = ["easy", "normal", "hard"];

/**
 * A row of buttons that run one command with different values.
 * @param {string} id
 * @param {number[]} usual the values always on offer; the one in force is added to them
 * @param {(value: number) => string} commandFor
 * @param {(value: number) => string} labelFor
 * @returns {(value: number) => void} shows the one in force
 */
function choices(id, usual, commandFor, labelFor) {
  let shown = NaN;
  return (current) => {
    if (current === shown) return;
    shown = current;
    const values = [...new Set([...usual, current])].sort((a, b) => a - b);
    const buttons = values.map((value) => {
      const onclick = () => core.call("ask_host", commandFor(value));
      const button = element("button", { onclick }, labelFor(value));
      button.setAttribute("aria-pressed", String(value === current));
      return button;
    });
    byId(id).replaceChildren(...buttons);
  };
}

const showSkill = choices(
  "bot-skill",
  [...SKILLS.keys()],
  (skill) => `botskill ${SKILLS[skill]}`,
  (skill) => SKILLS[skill],
);
const showFragLimit = choices(
  "frag-limit",
  [0, 10, 20, 30],
  (frags) => `rule frag_limit ${frags}`,
  (frags) => `${frags || "none"}`,
);
const showTimeLimit = choices(
  "time-limit",
  [0, 180, 300, 600],
  (seconds) => `rule time_limit ${seconds}`,
  (seconds) => (seconds ? formatClock(seconds) : "none"),
);

byId("add-bot").addEventListener("click", () => core.call("ask_host", "addbot"));
byId("remove-bot").addEventListener("click", () => core.call("ask_host", "delbot"));
byId("open-file").addEventListener("click", files.choose);
byId("save-recording").addEventListener("click", connection.saveOfflineRecording);

core.on("match", (match) => {
  setText(byId("bot-count"), match.players.filter((player) => player.isBot).length);
  showSkill(match.botSkill);
  showFragLimit(match.fragLimit);
  showTimeLimit(match.timeLimit);
});

connection.onStatus(({ state }) => {
  byId("save-recording").hidden = state !== "offline";
  byId("go-offline").hidden = state === "offline";
});
byId("go-offline").addEventListener("click", connection.goOffline);
