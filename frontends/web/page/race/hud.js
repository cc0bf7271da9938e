// What shows over a race: the clock, splits, the readout of a jump, and whoever is being watched.

import * as core from "../core.js";
import { keyFor } from "../input/keys.js";
import { byId, element, nameOf, setText } from "../widgets/dom.js";
import { finish, showFinish } from "./finish.js";
import { makeHeldKeys } from "./held_keys.js";
import { formatRunTime, gapTo } from "./times.js";

const NEWS_MS = 2500;
const REPORT_MS = 4500;
const FADE = { opacity: [1, 1, 1, 1, 0] };

const clock = element("b", { id: "run-clock" });
const checkpointCount = element("p", { id: "run-checkpoints" });
const unranked = element("p", { id: "run-unranked" });
const run = element("div", { id: "run", hidden: true }, clock, checkpointCount, unranked);
const news = element("p", { id: "run-news" });
const jumpReport = element("div", { id: "jump-report" });
const practiceKeys = element("ol", { id: "practice-keys", hidden: true });
const heldKeys = makeHeldKeys("watched-keys");
const watchedName = element("h2");
const watchingKeys = element("p");
const watching = element(
  "div",
  { id: "watching", hidden: true },
  watchedName,
  heldKeys.element,
  watchingKeys,
);

byId("tip").before(run, news, finish, jumpReport, practiceKeys, watching);

function showKeys() {
  /** @type {(label: string, ...actions: string[]) => HTMLElement} */
  const hint = (label, ...actions) => element("li", {}, label, ...actions.map(keyFor));
  unranked.replaceChildren("Not ranked. ", keyFor("restart"), " restarts");
  practiceKeys.replaceChildren(
    hint("restart", "restart"),
    hint("save, go back", "save_position", "load_position"),
    hint("hold to rewind", "rewind"),
    hint("checkpoints", "previous_checkpoint", "next_checkpoint"),
    hint("take over the ghost", "take_over"),
    hint("watch a racer", "watch"),
  );
  watchingKeys.replaceChildren(keyFor("watch"), " next ", keyFor("jump"), " play");
  heldKeys.relabel();
}

core.on("settings", showKeys);

core.on("run", (status) => {
  const { isCourse, allowsPractice, phase, passed, checkpoints, isClean, watched } = status;
  document.body.classList.toggle("racing", isCourse && allowsPractice);
  document.body.classList.toggle("rewinding", status.isRewinding);
  run.hidden = !isCourse;
  run.dataset.phase = phase;
  setText(checkpointCount, checkpoints > 0 ? `${passed} of ${checkpoints}` : "");
  unranked.hidden = isClean;
  // A run that counts is left in peace.
  practiceKeys.hidden = !isCourse || !allowsPractice || (isClean && phase === "running");
  watching.hidden = !watched;
  if (watched) watchedName.replaceChildren(nameOf(watched));
  heldKeys.show(status.held);
});

core.borrow("run_clock", (numbers) => setText(clock, formatRunTime(numbers[0])));

core.on("run_marked", (marked) => {
  const { mark, checkpoints, milliseconds } = marked;
  const gap = gapTo(milliseconds, marked.pacerMilliseconds);
  const parts = {
    start: [],
    checkpoint: [`Checkpoint ${checkpoints}: ${formatRunTime(milliseconds)}`, gap],
    finish: [],
    early_finish: [`Checkpoint ${checkpoints + 1} comes first`],
  };
  news.replaceChildren(...parts[mark]);
  news.animate(FADE, NEWS_MS);
  if (mark === "finish") showFinish(marked);
});

core.on("jump_report", ({ delayTicks, pitch, height, bestHeight, isPerfect, advice }) => {
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const figure = (value, label) => element("p", {}, element("b", {}, `${value}`), label);
  jumpReport.replaceChildren(
    figure(delayTicks ?? "–", "ticks to shot"),
    figure(`${Math.abs(pitch)}°`, pitch > 0 ? "up" : "down"),
    figure(height, `high, of ${bestHeight}`),
    element("footer", { className: isPerfect ? "perfect" : "" }, advice),
  );
  jumpReport.animate(FADE, REPORT_MS);
});
