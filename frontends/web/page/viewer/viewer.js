// The replay viewer's screen: its bar of controls, its keys and its mouse.

import * as core from "../core.js";
import { element, setText } from "../dom.js";
import * as files from "../files.js";
import { notify } from "../notices.js";
import * as screens from "../screens.js";
import { nameTagsAfter } from "../hud/tags.js";
import { inspector, toggleInspector } from "./inspector.js";
import { clearLink, copyLink, followLink, linkedName } from "./link.js";
import { formatTick, shown } from "./model.js";
import { eyes, killFeed, playerList } from "./players.js";
import { timeline } from "./timeline.js";

export const MAX_RECORDING_MEBIBYTES = 512;
const SKIP_SECONDS = 5;

const togglePlay = () => core.call("viewer_play", !shown.moment.isPlaying);

/** @param {number} direction */
function skip(direction) {
  const ticks = Math.round(SKIP_SECONDS * shown.recording.ticksPerSecond);
  core.call("viewer_seek", shown.moment.tick + direction * ticks);
}

/** @param {number} direction */
function changeSpeed(direction) {
  const { speeds } = shown.recording;
  const next = speeds[speeds.indexOf(shown.moment.speed) + direction];
  if (next) core.call("viewer_speed", next);
}

/** @type {Record<string, () => void>} By KeyboardEvent.code. */
const KEYS = {
  Space: togglePlay,
  Comma: () => core.call("viewer_step", false),
  Period: () => core.call("viewer_step", true),
  BracketLeft: () => core.call("viewer_seek_mark", false),
  BracketRight: () => core.call("viewer_seek_mark", true),
  ArrowLeft: () => skip(-1),
  ArrowRight: () => skip(1),
  ArrowDown: () => changeSpeed(-1),
  ArrowUp: () => changeSpeed(1),
  Home: () => core.call("viewer_seek", shown.recording.firstTick),
  End: () => core.call("viewer_seek", shown.recording.lastTick),
  KeyO: () => core.call("viewer_circle"),
  KeyF: () => core.call("viewer_release"),
  KeyN: () => core.call("viewer_follow_next"),
  KeyI: () => {
    toggleInspector();
    press(inspect, !inspector.hidden);
  },
  KeyL: copyLink,
  Escape: () => screens.open("menu"),
};

/**
 * The next key may come before the next frame, and must start from what this one did.
 * @param {string} code
 */
function run(code) {
  KEYS[code]();
  if (screens.current() === "viewer") core.call("viewer_describe");
}

/** @type {(id: string, label: string, title: string, code: string) => HTMLButtonElement} */
const button = (id, label, title, code) =>
  element(
    "button",
    { id: `viewer-${id}`, title, ariaLabel: title, onclick: () => run(code) },
    label,
  );

/** @type {(target: HTMLElement, isPressed: boolean) => void} */
const press = (target, isPressed) => target.setAttribute("aria-pressed", String(isPressed));

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
const group = (className, ...children) => element("div", { className }, ...children);

const title = element("h2");
const subtitle = element("p");
const verdict = element("p", { id: "viewer-verdict" });
const play = button("play", "", "Play or pause (Space)", "Space");
const clock = element("output", { id: "viewer-clock" });
const tickCount = element("output", { id: "viewer-tick-count" });
const speed = element("output", { id: "viewer-speed" });
const inspect = button("inspect", "Inspect", "State inspector (I)", "KeyI");
const cameras = {
  overview: button("overview", "Overview", "Circle the map (O)", "KeyO"),
  eyes: button("next-player", "Player", "The next player's eyes (N)", "KeyN"),
  free: button("free", "Free", "Free camera (F): drag to look, and fly as in the editor", "KeyF"),
};
const stage = element("div", { id: "viewer-stage" });

const bar = element(
  "footer",
  {},
  timeline,
  group(
    "transport",
    button("previous-mark", "", "Previous kill or edit ([)", "BracketLeft"),
    button("back", "−1", "One tick back (,)", "Comma"),
    play,
    button("forward", "+1", "One tick on (.)", "Period"),
    button("next-mark", "", "Next kill or edit (])", "BracketRight"),
  ),
  group("time", clock, tickCount),
  group(
    "speed",
    button("slower", "−", "Slower (↓)", "ArrowDown"),
    speed,
    button("faster", "+", "Faster (↑)", "ArrowUp"),
  ),
  group("cameras", ...Object.values(cameras)),
  group(
    "tools",
    inspect,
    button("link", "Link", "Link to this moment (L)", "KeyL"),
    button("close", "Close", "Close (Esc)", "Escape"),
  ),
);

const screen = element(
  "div",
  { id: "viewer", className: "layer" },
  stage,
  element("header", {}, element("div", {}, title, subtitle, verdict), playerList),
  group("side", killFeed, inspector),
  eyes,
  bar,
);

/**
 * Opens a recording or an edit log. If the address links to a moment of it, it waits there.
 * @param {string} name
 * @param {Uint8Array} content
 */
export function watch(name, content) {
  if (!core.call("open_recording", name, content)) return;
  shown.name = name;
  screens.open("viewer");
  if (linkedName() === name) {
    followLink();
  } else {
    clearLink();
    core.call("viewer_play", true);
  }
  core.call("viewer_describe");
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
  return isComplete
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
  for (const [mode, camera] of Object.entries(cameras)) press(camera, mode === moment.mode);
  cameras.eyes.disabled = isTimeLapse || shown.players.length === 0;
  playerList.hidden = isTimeLapse;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (screens.current() !== "viewer" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  if (!core.call("viewer_key_down", event.code)) {
    if (!Object.hasOwn(KEYS, event.code)) return;
    run(event.code);
  }
  event.preventDefault();
}

// Looking is by dragging, so that the pointer stays free for the controls.
stage.addEventListener("pointerdown", ({ pointerId }) => stage.setPointerCapture(pointerId));
stage.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
  const isDragging = stage.hasPointerCapture(pointerId) && screens.current() === "viewer";
  if (isDragging && (movementX || movementY)) core.call("viewer_turn", movementX, movementY);
});
addEventListener("keydown", onKeyDown);
// Or Space would also press the button that was last clicked.
addEventListener("keyup", (event) => {
  if (screens.current() === "viewer" && event.code === "Space") event.preventDefault();
});

document.body.append(screen);
screens.add("viewer", {
  element: screen,
  onClose: () => {
    core.call("close_recording");
    nameTagsAfter(undefined);
    clearLink();
  },
});
files.accept([".qekr", ".qekl"], MAX_RECORDING_MEBIBYTES, watch);

core.on("viewer_moment", showMoment);
core.on("viewer_players", nameTagsAfter);
core.on("recording_refused", (reason) => notify(reason, "error"));
