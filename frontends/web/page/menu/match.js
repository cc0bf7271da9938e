// The menu's Match tab. Each button stands for a console command, which the host may refuse.

import * as core from "../core.js";
import * as files from "../files.js";
import { extras } from "../loading/later.js";
import { onStatus } from "../net/status.js";
import { markRecordingSaved, offlineRecording } from "../offline/current_game.js";
import * as screens from "../screens.js";
import { button, keepingFocus, pressed } from "../widgets/buttons.js";
import { byId, formatClock, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { askAsAdmin } from "./admin.js";

let firstRival = 0;
/** @type {((skill: number) => void) | undefined} */
let showSkill;

/** @param {string} command */
const change = (command) => askAsAdmin("change the match", command);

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
    const buttons = values.map((value) =>
      pressed(
        button(`${value}`, labelFor(value), () => change(commandFor(value))),
        value === current,
      ),
    );
    keepingFocus(byId(id), () => {
      for (const old of byId(id).querySelectorAll("button")) old.remove();
      byId(id).prepend(...buttons);
    });
  };
}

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

/**
 * The box after a row's buttons, for any other value.
 * @param {string} id
 * @param {(value: number) => string} commandFor
 */
function otherChoice(id, commandFor) {
  const box = /** @type {HTMLInputElement} */ (byId(id).querySelector("input"));
  box.addEventListener("change", () => {
    if (!box.value || !box.reportValidity()) return;
    change(commandFor(box.valueAsNumber));
    box.value = "";
  });
}

async function saveRecording() {
  const file = await offlineRecording();
  if (!file) return;
  files.offer(file);
  markRecordingSaved();
}

async function watchMatch() {
  const file = await offlineRecording();
  const viewer = await extras();
  return file ? viewer?.watch(file.name, file.content) : viewer?.watchCurrent();
}

function watchPlayer() {
  if (!firstRival) return notify("There is nobody to watch.");
  core.call("watch_player", firstRival);
  screens.resume();
}

otherChoice("frag-limit", (frags) => `rule frag_limit ${frags}`);
otherChoice("time-limit", (minutes) => `rule time_limit ${Math.round(minutes * 60)}`);
byId("watch-match").addEventListener("click", watchMatch);
byId("watch-player").addEventListener("click", watchPlayer);
byId("copy-map-link").addEventListener("click", async () => (await extras())?.copyMapLink());
byId("add-bot").addEventListener("click", () => change("addbot"));
byId("remove-bot").addEventListener("click", () => change("delbot"));
byId("open-file").addEventListener("click", files.choose);
byId("save-recording").addEventListener("click", saveRecording);

core.on("match", (match) => {
  setText(byId("bot-count"), match.players.filter((player) => player.isBot).length);
  firstRival = match.players.find((player) => !player.isMe && !player.isWaiting)?.id ?? 0;
  showSkill ??= choices(
    "bot-skill",
    [...match.skillNames.keys()],
    (skill) => `botskill ${match.skillNames[skill]}`,
    (skill) => match.skillNames[skill],
  );
  showSkill(match.botSkill);
  showFragLimit(match.fragLimit);
  showTimeLimit(match.timeLimit);
});

core.on("privileges", ({ isConnected }) => {
  byId("no-match").hidden = isConnected;
  for (const row of byId("match-tab").querySelectorAll("div.row"))
    row.toggleAttribute("hidden", !isConnected);
});

onStatus(({ state }) => (byId("save-recording").hidden = state !== "offline"));
