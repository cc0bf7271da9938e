// The replay viewer's screen: its bar of controls, its keys and its mouse.

import { loadViewer, viewer } from "../core.js";
import { startViewerGraphics } from "../frame.js";
import { nameTagsAfter } from "../hud/tags.js";
import { fetchOfThisBuild } from "../loading/same_build.js";
import { savedSettings } from "../remembered.js";
import * as screens from "../screens.js";
import { pressed } from "../widgets/buttons.js";
import { element, group, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { inspector, toggleInspector } from "./inspector.js";
import { clearLink, copyLink, followLink, linkedName } from "./link.js";
import { formatTick, shown } from "./model.js";
import { eyes, killFeed, playerList } from "./players.js";
import { compareWith, copyLoneRunLink, introduceRun, runPanel } from "./runs.js";
import { timeline } from "./timeline.js";

const SKIP_SECONDS = 5;

let isLoaded = false;

const togglePlay = () => viewer.call("play", !shown.moment.isPlaying);

/** @param {number} direction */
function skip(direction) {
  const ticks = Math.round(SKIP_SECONDS * shown.recording.ticksPerSecond);
  viewer.call("seek", shown.moment.tick + direction * ticks);
}

/** @param {number} direction */
function changeSpeed(direction) {
  const { speeds } = shown.recording;
  const next = speeds[speeds.indexOf(shown.moment.speed) + direction];
  if (next) viewer.call("set_speed", next);
}

/** @type {Record<string, () => void>} By KeyboardEvent.code. */
const KEYS = {
  Space: togglePlay,
  Comma: () => viewer.call("step_tick", false),
  Period: () => viewer.call("step_tick", true),
  BracketLeft: () => viewer.call("seek_mark", false),
  BracketRight: () => viewer.call("seek_mark", true),
  ArrowLeft: () => skip(-1),
  ArrowRight: () => skip(1),
  ArrowDown: () => changeSpeed(-1),
  ArrowUp: () => changeSpeed(1),
  Home: () => viewer.call("seek", shown.recording.firstTick),
  End: () => viewer.call("seek", shown.recording.lastTick),
  KeyO: () => viewer.call("circle_map"),
  KeyF: () => viewer.call("free_camera"),
  KeyN: () => viewer.call("follow_next"),
  KeyI: () => {
    toggleInspector();
    pressed(inspect, !inspector.hidden);
  },
  KeyL: () => copyLoneRunLink() || copyLink(),
  Escape: () => screens.open("menu"),
};

/**
 * The next key may come before the next frame, and must start from what this one did.
 * @param {string} code
 */
function run(code) {
  KEYS[code]();
  if (screens.current() === "viewer") viewer.call("describe_moment");
}

/** @type {(id: string, label: string, title: string, code: string) => HTMLButtonElement} */
const keyButton = (id, label, title, code) =>
  element(
    "button",
    { id: `viewer-${id}`, title, ariaLabel: title, onclick: () => run(code) },
    label,
  );

const title = element("h2");
const subtitle = element("p");
const verdict = element("p", { id: "viewer-verdict" });
const play = keyButton("play", "", "Play or pause (Space)", "Space");
const clock = element("output", { id: "viewer-clock" });
const tickCount = element("output", { id: "viewer-tick-count" });
const speed = element("output", { id: "viewer-speed" });
const inspect = keyButton("inspect", "Inspect", "State inspector (I)", "KeyI");
const cameras = {
  overview: keyButton("overview", "Overview", "Circle the map (O)", "KeyO"),
  eyes: keyButton("next-player", "Player", "The next player's eyes (N)", "KeyN"),
  free: keyButton(
    "free",
    "Free",
    "Free camera (F): drag to look, and fly as in the editor",
    "KeyF",
  ),
};
const stage = element("div", { id: "viewer-stage" });

const bar = element(
  "footer",
  {},
  timeline,
  group(
    "transport",
    keyButton("previous-mark", "", "Previous kill or edit ([)", "BracketLeft"),
    keyButton("back", "−1", "One tick back (,)", "Comma"),
    play,
    keyButton("forward", "+1", "One tick on (.)", "Period"),
    keyButton("next-mark", "", "Next kill or edit (])", "BracketRight"),
  ),
  group("time", clock, tickCount),
  group(
    "speed",
    keyButton("slower", "−", "Slower (↓)", "ArrowDown"),
    speed,
    keyButton("faster", "+", "Faster (↑)", "ArrowUp"),
  ),
  group("cameras", ...Object.values(cameras)),
  group(
    "tools",
    inspect,
    keyButton("link", "Link", "Link to this moment (L)", "KeyL"),
    keyButton("close", "Close", "Close (Esc)", "Escape"),
  ),
);

const screen = element(
  "div",
  { id: "viewer", className: "layer" },
  stage,
  element("header", {}, element("div", {}, title, subtitle, verdict), runPanel, playerList),
  group("side", killFeed, inspector),
  eyes,
  bar,
);

/** Says whether the viewer is ready to open a recording. If not, the player has been told why. */
export async function fetchViewer() {
  try {
    if (!isLoaded) await fetchOfThisBuild("viewer.js");
    await loadViewer();
    isLoaded = true;
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    notify(`The replay viewer could not be fetched (${message}).`, "error");
    return false;
  }
  if (startViewerGraphics()) return true;
  notify("The browser has no WebGL to spare for the replay viewer.", "error");
  return false;
}

/**
 * Opens a recording or an edit log. If the address links to a moment of it, it waits there.
 * @param {string} name
 * @param {Uint8Array} content
 * @param {object} [about]
 * @param {string} [about.finalName] the server is still writing it, and will call it this
 * @param {boolean} [about.isLinked] it is a run that the address holds
 * @param {string} [about.recordId] it is a run that the server has
 * @param {Uint8Array} [about.beside] another run, to play with it
 */
export async function watch(name, content, { finalName, isLinked, recordId, beside } = {}) {
  if (!(await fetchViewer())) return;
  if (!viewer.call("open_recording", name, content, savedSettings())) return;
  Object.assign(shown, {
    name: finalName ?? name,
    isUnfinished: Boolean(finalName),
    content,
    recordId,
  });
  screens.open("viewer");
  viewer.call("describe_moment");
  introduceRun();
  if (beside) compareWith("Your best", beside);
  if (linkedName() === name) {
    followLink();
  } else {
    if (!isLinked) clearLink();
    viewer.call("play", true);
  }
  viewer.call("describe_moment");
}

/** @param {import("./model.js").Moment} moment */
function verdictOf({ tick, isInSync, isPlaying, firstBadTick }) {
  const { damage, isComplete } = shown.recording;
  if (!isInSync) {
    const advice = isPlaying ? "" : " Play goes on from here.";
    return ["bad", `Desync: tick ${tick} does not match its recorded hash.${advice}`];
  }
  if (firstBadTick !== undefined)
    return ["warning", `In sync here, but not at tick ${firstBadTick}`];
  if (damage) return ["warning", `Hashes match. It ends early: ${damage}`];
  return isComplete || shown.isUnfinished
    ? ["good", "Hashes match"]
    : ["warning", "Hashes match. The file is cut short."];
}

/** @param {import("./model.js").Moment} moment */
function showMoment(moment) {
  const { lastTick, isTimeLapse } = shown.recording;
  const [kind, text] = verdictOf(moment);
  verdict.className = kind;
  setText(verdict, text);
  setText(title, moment.map || "Time-lapse");
  setText(subtitle, shown.name);
  setText(clock, `${formatTick(moment.tick)} / ${formatTick(lastTick)}`);
  // A time-lapse's one player bears the name of the latest edit's author.
  const author = shown.players.length > 0 ? `, this one by ${shown.players[0].name}` : "";
  setText(tickCount, isTimeLapse ? `edits${author}` : `tick ${moment.tick}`);
  setText(speed, `${moment.speed}×`);
  play.dataset.playing = String(moment.isPlaying);
  screen.dataset.mode = moment.mode;
  for (const [mode, camera] of Object.entries(cameras)) pressed(camera, mode === moment.mode);
  cameras.eyes.disabled = isTimeLapse || shown.players.length === 0;
  playerList.hidden = isTimeLapse;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (screens.current() !== "viewer" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  if (!viewer.call("key_down", event.code)) {
    if (!Object.hasOwn(KEYS, event.code)) return;
    run(event.code);
  }
  event.preventDefault();
}

function releaseKeys() {
  if (screens.current() === "viewer") viewer.call("release_keys");
}

// Looking is by dragging, so that the pointer stays free for the controls.
/** @type {PointerEvent | undefined} Safari gives a finger no movementX. */
let dragged;
stage.addEventListener("pointerdown", (event) => {
  stage.setPointerCapture(event.pointerId);
  dragged = event;
});
stage.addEventListener("pointermove", (event) => {
  const { pointerId, clientX, clientY, pointerType } = event;
  if (dragged?.pointerId !== pointerId || !stage.hasPointerCapture(pointerId)) return;
  const [right, down] = [clientX - dragged.clientX, clientY - dragged.clientY];
  dragged = event;
  if (screens.current() !== "viewer" || !(right || down)) return;
  viewer.call("turn_camera", right, down, pointerType !== "mouse");
});
addEventListener("keydown", onKeyDown);
addEventListener("keyup", (event) => {
  if (screens.current() !== "viewer") return;
  // macOS reports no release of other keys while Command is down.
  if (event.key === "Meta") releaseKeys();
  else viewer.call("key_up", event.code);
  // Or Space would also press the button that was last clicked.
  if (event.code === "Space") event.preventDefault();
});
addEventListener("blur", releaseKeys);
document.addEventListener("visibilitychange", releaseKeys);

document.body.append(screen);
screens.add("viewer", {
  element: screen,
  onOpen: () => play.focus(),
  onClose: () => {
    viewer.call("close_recording");
    shown.content = new Uint8Array();
    nameTagsAfter(undefined);
    clearLink();
  },
});

viewer.on("moment", showMoment);
viewer.on("recording_refused", ({ reason }) => notify(reason, "error"));
