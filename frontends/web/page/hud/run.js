// The clock of a run, and what passing its marks shows.

import * as core from "../core.js";
import { byId, formatClock, setText } from "../dom.js";
import { keyFor } from "../input/keys.js";

/** @param {number} milliseconds */
function formatRunTime(milliseconds) {
  const fraction = String(milliseconds % 1000).padStart(3, "0");
  return `${formatClock(Math.floor(milliseconds / 1000))}.${fraction}`;
}

core.on("run", ({ isCourse, phase, passed, checkpoints, isClean }) => {
  byId("run").hidden = !isCourse;
  byId("run").dataset.phase = phase;
  setText(byId("run-checkpoints"), checkpoints > 0 ? `${passed} of ${checkpoints}` : "");
  byId("run-spoilt").hidden = isClean;
});

core.borrow("run_clock", (numbers) => setText(byId("run-clock"), formatRunTime(numbers[0])));

core.on("run_marked", ({ mark, checkpoints, milliseconds }) => {
  const texts = {
    start: "",
    checkpoint: `Checkpoint ${checkpoints}: ${formatRunTime(milliseconds)}`,
    finish: `Finished in ${formatRunTime(milliseconds)}`,
    early_finish: `Checkpoint ${checkpoints + 1} comes first`,
  };
  setText(byId("run-news"), texts[mark]);
  byId("run-news").animate({ opacity: [1, 1, 1, 0] }, mark === "finish" ? 5000 : 2000);
});

core.on("settings", () =>
  byId("run-spoilt").replaceChildren("Practice. ", keyFor("restart"), " restarts"),
);
