// The menu's Match tab. Each button stands for a console command, which the host may refuse.

import * as connection from "./connection.js";
import * as core from "./core.js";
import { byId, element, setText } from "./dom.js";
import * as files from "./files.js";

/**
 * A row of buttons that run the same command with different values.
 * @param {string} id
 * @param {string} command
 * @param {[value: string | number, label: string][]} options
 * @returns {(value: string | number) => void} marks the one in force
 */
function addChoices(id, command, options) {
  const buttons = options.map(([value, label]) => {
    const onclick = () => core.call("ask_host", `${command} ${value}`);
    return element("button", { value: String(value), onclick }, label);
  });
  byId(id).append(...buttons);
  return (value) => {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", String(button.value === String(value)));
    }
  };
}

/** @type {[string, string][]} In the order of bots::Skill. */
const SKILLS = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
];
const markSkill = addChoices("bot-skill", "botskill", SKILLS);
const markFragLimit = addChoices("frag-limit", "rule frag_limit", [
  [0, "None"],
  [10, "10"],
  [20, "20"],
  [30, "30"],
]);
const markTimeLimit = addChoices("time-limit", "rule time_limit", [
  [0, "None"],
  [180, "3 min"],
  [300, "5 min"],
  [600, "10 min"],
]);

byId("add-bot").addEventListener("click", () => core.call("ask_host", "addbot"));
byId("remove-bot").addEventListener("click", () => core.call("ask_host", "delbot"));
byId("open-file").addEventListener("click", files.choose);
byId("save-recording").addEventListener("click", () => core.call("save_recording"));

core.on("match", (match) => {
  /** @type {import("./scoreboard.js").Score[]} */
  const players = match.players;
  setText(byId("bot-count"), players.filter((player) => player.isBot).length);
  markSkill(SKILLS[match.botSkill]?.[0]);
  markFragLimit(match.fragLimit);
  markTimeLimit(match.timeLimit);
});

connection.onStatus(({ state }) => {
  byId("save-recording").hidden = state !== "offline";
  byId("go-offline").hidden = state === "offline";
});
byId("go-offline").addEventListener("click", connection.goOffline);
