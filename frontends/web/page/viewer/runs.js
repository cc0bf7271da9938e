// The viewer's panel for a run: its clock and splits, a second run beside it, and what to do with it.

import { viewer } from "../core.js";
import * as files from "../files.js";
import { ghostId, nameTagsAfter } from "../hud/tags.js";
import { copyRunLink } from "../links/share.js";
import { MAX_RECORDING_MEBIBYTES } from "../loading/cues.js";
import { askOfflineHost } from "../offline/questions.js";
import { race } from "../offline/visit.js";
import { formatRunTime, gapTo, tableRow } from "../race/times.js";
import { element, nameOf, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { shown } from "./model.js";

/** @import { ViewerMessages } from "../bridge/types.js" */

const GHOST_SLOT = 1;
const LEAD_IN_SECONDS = 2;

const clock = element("output", { id: "viewer-run-clock" });
const proof = element("p", { id: "viewer-run-proof" });
const rival = element("p", { id: "viewer-rival" });
const splits = element("table", { id: "viewer-splits" });

/** @type {ViewerMessages["run"] | undefined} */
let described;
/** @type {ViewerMessages["ghost"] | undefined} */
let ghost;
let shownSplits = "";

/** The clean run that is showing, or the nearest. */
function currentRun() {
  return viewer.call("describe_run") ? described : undefined;
}

const loneRun = () => (viewer.call("is_lone_run") ? currentRun() : undefined);

/** @type {(id: string, label: string, act: (run: ViewerMessages["run"]) => unknown) => HTMLElement} */
function runButton(id, label, act) {
  const onclick = () => {
    const run = currentRun();
    if (run) act(run);
    else notify("This player has no clean, finished run in the recording.", "error");
  };
  return element("button", { id: `viewer-${id}`, onclick }, label);
}

/** @param {ViewerMessages["run"]} run */
function copyLink({ mapName, map, player, run }) {
  const file = { name: shown.name, content: shown.content };
  return copyRunLink(
    askOfflineHost("link_to_run", mapName, map, player, run),
    file,
    shown.recordId,
  );
}

/** @type {(name: string, content: Uint8Array) => void} */
export const compareWith = (name, content) => void viewer.call("compare_with", name, content);

function chooseRival() {
  const opener = { open: compareWith, maxBytes: MAX_RECORDING_MEBIBYTES << 20 };
  files.chooseAmong(new Map([[".qekr", opener]]));
}

const raceIt = Object.assign(
  runButton("race", "Race it", (run) => race(run)),
  { className: "primary" },
);
export const runPanel = element(
  "section",
  { id: "viewer-run", hidden: true },
  clock,
  proof,
  rival,
  element(
    "div",
    { className: "buttons" },
    raceIt,
    runButton("take-over", "Take over", (run) => race(run, shown.moment.racer?.milliseconds)),
    runButton("copy-link", "Copy link", copyLink),
    element("button", { onclick: chooseRival }, "Compare…"),
  ),
  splits,
);

/** Says whether the recording is of one run. A link to that holds the run, and names no moment. */
export function copyLoneRunLink() {
  const run = loneRun();
  if (run) copyLink(run);
  return Boolean(run);
}

/** For a recording that has just been opened. A lone run is proved, and seen through its own eyes. */
export function introduceRun() {
  const run = loneRun();
  if (!run || !shown.moment.racer) return;
  const name = element("bdi", {}, run.player);
  proof.replaceChildren(name, `: ${formatRunTime(run.milliseconds)}, verified`);
  const leadIn = LEAD_IN_SECONDS * shown.recording.ticksPerSecond;
  viewer.call("seek", Math.max(run.startTick - leadIn, shown.recording.firstTick));
  viewer.call("follow", shown.moment.racer.id);
}

/** @param {NonNullable<ViewerMessages["moment"]["racer"]>} racer */
function showSplits({ splits: passed, hasFinished, milliseconds }) {
  const key = JSON.stringify([passed, hasFinished, ghost]);
  if (key === shownSplits) return;
  shownSplits = key;
  /** @type {(label: string, time: number, against: number | undefined) => HTMLElement} */
  const row = (label, time, against) =>
    tableRow("", [label, formatRunTime(time), gapTo(time, against)]);
  splits.replaceChildren(
    ...passed.map((time, index) => row(`Checkpoint ${index + 1}`, time, ghost?.splits[index])),
    hasFinished ? row("Finish", milliseconds, ghost?.milliseconds) : "",
  );
}

function nameTags() {
  const ghosts = ghost
    ? [{ id: ghostId(GHOST_SLOT), name: ghost.player, colour: ghost.colour }]
    : [];
  nameTagsAfter([...shown.players, ...ghosts]);
}

viewer.on("run", (run) => (described = run));
viewer.on("players", nameTags);
viewer.on("recording", () => {
  ghost = undefined;
  proof.replaceChildren();
  rival.replaceChildren();
});
viewer.on("ghost", (next) => {
  ghost = next;
  const name = nameOf({ name: ghost.player, colour: ghost.colour });
  rival.replaceChildren("Against ", name, `: ${formatRunTime(ghost.milliseconds)}`);
  nameTags();
  if (shown.moment.racer) showSplits(shown.moment.racer);
});
viewer.on("moment", ({ racer }) => {
  runPanel.hidden = !racer;
  if (!racer) return;
  setText(clock, formatRunTime(racer.milliseconds));
  clock.classList.toggle("finished", racer.hasFinished);
  showSplits(racer);
});
