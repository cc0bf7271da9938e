// "Check this course": the solver, in a worker of its own, on the map as it was when asked.

import * as core from "../core.js";
import { mayChange } from "../menu/admin.js";
import { exportedMap } from "../net/exported_map.js";
import { onStatus } from "../net/status.js";
import { askWorker } from "../offline/questions.js";
import { loadWorker } from "../offline/workers.js";
import { watch } from "../viewer/viewer.js";
import { button } from "../widgets/buttons.js";
import { byId, element } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { formatRunTime } from "./times.js";

/** @import { FromWorker } from "../offline/worker_messages.js" */
/** @typedef {import("../bridge/types.js").HostMessages["check_progress"]} Progress */

const LONGEST_SEARCH_MS = 60_000;
const MEDAL_RULES = ["gold_time", "silver_time", "bronze_time"];

const checkPanel = element("div", { id: "check", role: "status", hidden: true });
const banner = element("p", { id: "check-banner", className: "banner", hidden: true });
const status = element("p");
const actions = element("div");
checkPanel.append(status, actions);
byId("race-tab").querySelector(".actions")?.before(checkPanel);
byId("notices").before(banner);

let isSearching = false;
let isStopping = false;
let checkedMap = "";

/** @param {Progress} progress */
function describeSearch({ milliseconds, furthestStage, stages }) {
  if (milliseconds === undefined)
    return `Checking the course: stage ${Math.max(furthestStage, 1)} of ${stages}…`;
  return `It can be finished in ${formatRunTime(milliseconds)}. Looking for a faster run…`;
}

/** @param {Progress} progress */
function describeResult({ milliseconds, furthestStage, stages }) {
  if (milliseconds !== undefined)
    return `The course can be finished in ${formatRunTime(milliseconds)}.`;
  const place = furthestStage > 0 ? `in stage ${furthestStage} of ${stages}` : "before the start";
  return `No run was found, though there may be one. The search stuck ${place}.`;
}

/** @param {number[]} times */
function setMedalTimes(times) {
  if (!mayChange("set the medal times")) return;
  for (const [index, rule] of MEDAL_RULES.entries()) {
    core.call("ask_host", `rule ${rule} ${times[index] / 1000}`);
  }
}

/**
 * @param {Worker} worker
 * @param {{ name: string, file: Uint8Array }} map
 */
async function search(worker, { name, file }) {
  /** @type {Progress} */
  let progress = { stages: 0, furthestStage: 0, hasSettled: false, medalTimes: [] };
  worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.topic === "check_progress") progress = data;
  });
  await askWorker(worker, "start_check", name, file);
  const deadline = performance.now() + LONGEST_SEARCH_MS;
  do {
    await askWorker(worker, "continue_check");
    status.textContent = banner.textContent = describeSearch(progress);
  } while (!progress.hasSettled && !isStopping && performance.now() < deadline);

  if (progress.milliseconds !== undefined) {
    const { content } = await askWorker(worker, "recording_of_check");
    const times = progress.medalTimes.map((time) => `${time / 1000}`).join(", ");
    actions.append(
      button("watch", "Watch the run", () => watch(`${name}-solved.qekr`, content)),
      button("medals", `Set the medals at ${times} s`, () => setMedalTimes(progress.medalTimes)),
    );
  }
  return describeResult(progress);
}

/** Starts a check, or ends the one that is going on. */
export async function checkCourse() {
  isStopping = isSearching;
  const map = isSearching ? undefined : await exportedMap();
  if (!map) return;
  const stop = button("stop", "Stop", checkCourse);
  checkedMap = map.name;
  isSearching = true;
  checkPanel.hidden = banner.hidden = false;
  status.textContent = banner.textContent = "Checking the course…";
  actions.replaceChildren(stop);
  status.textContent = await loadWorker()
    .then((worker) => search(worker, map).finally(() => worker.terminate()))
    .catch(({ message }) => `The course cannot be checked: ${message}.`);
  stop.remove();
  isSearching = false;
  banner.hidden = true;
  if (!checkPanel.hidden) notify(status.textContent);
}

// The result is of no use on another map, and its medal times would be wrong there.
function dropCheck() {
  isStopping = checkPanel.hidden = true;
}

core.on("match", ({ map }) => map && map !== checkedMap && dropCheck());
// Another room's map, or the offline game's, may have the same name.
core.on("room_left", dropCheck);
onStatus(({ state }) => (state === "offline" || state === "connecting") && dropCheck());
