// The card that shows at the finish.

import * as core from "../core.js";
import { element } from "../dom.js";
import { keyFor } from "../input/keys.js";
import { notify } from "../notices.js";
import { formatRunTime, formatSeconds, gapTo, medalOf } from "./times.js";

/** @import { GameMessages } from "../bridge/types.js" */

export const finish = element("section", { id: "finish", role: "status", hidden: true });
const verdict = element("p", { id: "finish-verdict" });

/** @type {Pick<GameMessages["board"], "medals" | "ranked">} */
let board = { medals: [], ranked: 0 };
/** @type {GameMessages["verdict"] | undefined} The latest. It may come before its finish is drawn. */
let ruling;
let finishedIn = 0;

function showVerdict() {
  const { rank, refusal } = ruling?.milliseconds === finishedIn ? ruling : { rank: 0, refusal: "" };
  verdict.className = refusal ? "refused" : "";
  if (refusal) verdict.textContent = `Not ranked: ${refusal}`;
  else if (rank === 0) verdict.textContent = "";
  else if (board.ranked <= 1) verdict.textContent = "Your new best";
  else if (rank === 1) verdict.textContent = "A new course record!";
  else verdict.textContent = `Your new best: place ${rank} of ${board.ranked}`;
}

/** @param {number} milliseconds */
function nextMedal(milliseconds) {
  const next = board.medals.filter((medal) => medal.milliseconds < milliseconds).at(-1);
  return next ? `${formatSeconds(milliseconds - next.milliseconds)} s from ${next.medal}` : "";
}

/** @param {GameMessages["run_marked"]} marked */
export function showFinish({ milliseconds, pacerMilliseconds, medal, isClean }) {
  finishedIn = milliseconds;
  finish.dataset.medal = medal ?? "";
  const gap = gapTo(milliseconds, pacerMilliseconds);
  finish.replaceChildren(
    medalOf(medal),
    element("h2", {}, medal ? `${medal} medal` : "Finish"),
    element("p", {}, element("b", { id: "finish-time" }, formatRunTime(milliseconds)), gap),
    verdict,
    element("p", {}, isClean ? nextMedal(milliseconds) : "Practice is not ranked"),
    element(
      "footer",
      {},
      element("span", {}, keyFor("restart"), " again"),
      element("span", {}, element("kbd", {}, "Esc"), " records and links"),
    ),
  );
  finish.hidden = false;
  showVerdict();
}

core.on("board", (next) => {
  board = next;
  showVerdict();
});
core.on("verdict", (next) => {
  ruling = next;
  showVerdict();
  // One key restarts at once, which may be before the host has answered.
  if (finish.hidden && verdict.textContent)
    notify(verdict.textContent, next.refusal ? "error" : "info");
});
core.on("run", ({ phase, watched }) => {
  if (phase === "running") ruling = undefined;
  if (phase !== "finished" || watched) finish.hidden = true;
});
