// The card that shows at the finish.

import * as core from "../core.js";
import { keyFor } from "../input/keys.js";
import { offlineWorker } from "../offline/current_game.js";
import { element } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { formatRunTime, formatSeconds, gapTo, medalOf } from "./times.js";

/** @import { GameMessages } from "../bridge/types.js" */

export const finish = element("section", { id: "finish", role: "status", hidden: true });
const verdict = element("p", { id: "finish-verdict" });
const footer = element("footer");

/** @type {GameMessages["board"]["medals"]} */
let medals = [];
/** @type {GameMessages["run_marked"] | undefined} */
let shown;

/** @param {GameMessages["verdict"]} verdict */
function describe({ rank, refusal }) {
  if (refusal) return `Not ranked: ${refusal}`;
  if (rank === 0) return "";
  return rank === 1 && !offlineWorker()
    ? "Your new best, and the course record!"
    : `Your new best${rank > 1 ? `: place ${rank}` : ""}`;
}

/** @param {number} milliseconds */
function nextMedal(milliseconds) {
  const next = medals.filter((medal) => medal.milliseconds < milliseconds).at(-1);
  return next ? `${formatSeconds(milliseconds - next.milliseconds)} s from ${next.medal}` : "";
}

/** @param {GameMessages["run_marked"]} marked */
export function showFinish(marked) {
  const { milliseconds, pacerMilliseconds, medal, isClean } = (shown = marked);
  verdict.replaceChildren();
  finish.dataset.medal = medal ?? "";
  const gap = gapTo(milliseconds, pacerMilliseconds);
  finish.replaceChildren(
    medalOf(medal),
    element("h2", {}, medal ? `${medal} medal` : "Finish"),
    element("p", {}, element("b", { id: "finish-time" }, formatRunTime(milliseconds)), gap),
    verdict,
    element("p", {}, isClean ? nextMedal(milliseconds) : ""),
    footer,
  );
  finish.hidden = false;
}

core.on("settings", () => {
  footer.replaceChildren(
    element("span", {}, keyFor("restart"), " again"),
    element("span", {}, keyFor("menu"), " records and links"),
  );
});
core.on("board", (board) => (medals = board.medals));
core.on("verdict", (ruling) => {
  const { milliseconds, medal, refusal } = ruling;
  const text = describe(ruling);
  // One key restarts at once, which may be before the host has answered.
  if (finish.hidden || !shown) return text && notify(text, refusal ? "error" : "info");
  // After a stall, the host's time is not the one that was predicted.
  if (milliseconds !== shown.milliseconds) {
    showFinish({ ...shown, milliseconds, medal: shown.isClean ? medal : undefined });
  }
  verdict.className = refusal ? "refused" : "";
  verdict.textContent = text;
});
core.on("run", ({ phase, watched }) => {
  if (phase !== "finished" || watched) finish.hidden = true;
});
