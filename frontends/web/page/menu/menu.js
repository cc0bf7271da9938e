// The start and pause menu: name, Play, and the state of the connection.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { keyFor } from "../input/keys.js";
import { extras } from "../loading/later.js";
import { connect } from "../net/socket.js";
import { onStatus } from "../net/status.js";
import * as screens from "../screens.js";
import { counted } from "../widgets/counted.js";
import { showCount } from "../widgets/counter.js";
import { byId, element, inputById, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { tabFor } from "./tabs.js";

/** @type {Record<import("../net/status.js").Status["state"], { label: string, alert?: string }>} */
const STATES = {
  connecting: { label: "Connecting…" },
  online: { label: "Online" },
  offline: { label: "Offline" },
  silent: { label: "No signal", alert: "The server has gone quiet. Waiting for it…" },
  lost: { label: "Reconnecting…", alert: "No connection to the server. Reconnecting…" },
  refused: { label: "Disconnected", alert: "The server turned you away." },
  no_host: { label: "No game", alert: "The offline game could not be fetched." },
  stopped: { label: "No game", alert: "The offline game has stopped." },
};

const name = inputById("name");
/** @type {keyof STATES} */
let state = "connecting";
let company = "";
export let isInArena = false;
let nameLimit = Infinity;

const countName = () => showCount(name, byId("name-count"), nameLimit);

function showStatus() {
  const isInMatch = state === "online" || state === "offline";
  byId("status").dataset.state = state;
  setText(byId("status"), STATES[state].label + (isInMatch ? company : ""));
}

screens.add("menu", {
  element: byId("menu"),
  onOpen() {
    core.call("list_maps");
    byId("play").focus();
  },
  // Or Space would go on pressing the last button.
  onClose: () => document.activeElement instanceof HTMLElement && document.activeElement.blur(),
});

tabFor("replays").addEventListener("click", async () => (await extras())?.listReplays());
tabFor("controls").addEventListener("click", extras);

name.addEventListener("input", countName);
name.addEventListener("change", () => {
  if (!countName()) notify(`A name has at most ${nameLimit} characters, so yours is cut.`, "error");
  core.call("change_setting", `name ${name.value}`);
});
byId("enter").addEventListener("submit", (event) => {
  event.preventDefault();
  name.blur();
  screens.resume();
});
// The game shows through around the menu, and a click on it plays too.
byId("menu").addEventListener("click", ({ target }) => {
  if (target === byId("menu")) byId("play").click();
});
byId("retry").addEventListener("click", connect);

onStatus((status) => {
  state = status.state;
  showStatus();
  const { alert } = STATES[state];
  byId("connection").hidden = !alert;
  setText(byId("connection-text"), status.reason ? `${alert} (${status.reason})` : `${alert}`);
  byId("retry").hidden = state !== "refused";
  const needsChoice = state === "refused" || state === "stopped";
  if (needsChoice && screens.current() === "game") screens.open("menu");
});

core.on("vitals", ({ mode }) => {
  inputById("play").disabled = mode === "absent";
  isInArena = mode !== "absent" && mode !== "waiting";
  setText(byId("play"), isInArena ? "Resume" : "Play");
});

core.on("match", ({ players }) => {
  const bots = players.filter((player) => player.isBot).length;
  const humans = state === "offline" ? 0 : players.length - bots;
  company =
    (humans ? ` · ${counted(humans, "player")}` : "") + (bots ? ` · ${counted(bots, "bot")}` : "");
  showStatus();
  name.placeholder = players.find((player) => player.isMe)?.name ?? "Your name";
});

core.on("settings", (settings) => {
  nameLimit = settings.maxNameLength;
  if (document.activeElement !== name) name.value = settings.name;
  countName();
  /** @type {(text: string, ...actions: string[]) => HTMLElement} */
  const hint = (text, ...actions) => element("span", {}, ...actions.map(keyFor), ` ${text}`);
  const hasStick = device.current() !== "keyboard";
  byId("basics").replaceChildren(
    hint("move", "forward", ...(hasStick ? [] : ["left", "back", "right"])),
    hint("jump", "jump"),
    hint("fire", "fire"),
    ...(hasStick ? [hint("fly", "rocket_jump")] : [hint("edit", "editor"), hint("chat", "chat")]),
  );
});

showStatus();
