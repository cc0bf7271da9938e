// The way to the host: a socket to the server, which reconnects by itself, or the offline host's
// worker. Packets pass through unread.

import * as core from "../core.js";
import { fetchExtras } from "../later.js";
import { notify } from "../notices.js";
import { OfflineLink } from "../offline/link.js";
import { exportStl, fetchHost } from "../offline/workers.js";
import { FORBIDDEN, ask, isStaticHosting, reasonOf } from "./hosting.js";
import { tabName } from "./tab.js";

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const WATCH_INTERVAL_MS = 1000;
/** Counted in watch intervals. A large map on a slow line is one long silence, so be patient. */
const SILENCE_TO_WARN = 3;
const SILENCE_TO_GIVE_UP = 45;
/** Close codes after which coming straight back would not help. */
const FINAL_CLOSE_CODES = [1007, 1008];
const TOO_MANY_REQUESTS = 429;
/** After this much play online the offline host is fetched, so that it can outlast the server. */
const FETCH_HOST_AFTER_MS = 10_000;
/** A fetch that the player waits for is announced once it has taken this long. */
const SLOW_FETCH_MS = 1000;

/**
 * @typedef {object} Status
 * @property {"connecting" | "online" | "silent" | "lost" | "refused" | "offline" | "no_host"} state
 * @property {string} reason in the server's words, if it gave any
 */

/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {Status["state"]} */
let state = "connecting";
/** @type {WebSocket | undefined} */
let socket;
/** @type {OfflineLink | undefined} */
let offline;
/** @type {Promise<void> | undefined} */
let goingOffline;
let fetchHostTimer = 0;
let failures = 0;
let silence = 0;
let retryTimer = 0;
let hasSeenServer = false;
let hasUnsavedPlay = false;

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/** @param {boolean} isForOffline whether the page was opened for something that needs no server */
export function start(isForOffline) {
  setInterval(watch, WATCH_INTERVAL_MS);
  if (isForOffline || new URLSearchParams(location.search).has("offline")) startOffline();
  else connect();
}

export function connect() {
  drop();
  const url = new URL(`ws${location.search}`, location.href);
  url.searchParams.set("maps", "packed");
  url.searchParams.set("tab", tabName);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    hasSeenServer = true;
    core.call("connection_opened", false);
  };
  socket.onmessage = ({ data }) => {
    silence = 0;
    if (state !== "online") report("online");
    core.call("packet_received", new Uint8Array(data));
  };
  socket.onclose = ({ code, reason }) => onClosed(code, reason);
}

/** By the player's choice. If the host cannot be fetched, the connection goes on as it was. */
export async function goOffline() {
  if (state === "no_host") return startOffline();
  await switchToOffline().catch((error) => {
    notify(`The offline game could not be fetched from the server (${error.message}).`, "error");
  });
}

/** For a page that has no server. */
function startOffline() {
  return switchToOffline().catch((error) => report("no_host", error.message));
}

async function switchToOffline() {
  if (!offline) await (goingOffline ??= openOffline().finally(() => (goingOffline = undefined)));
}

async function openOffline() {
  const slowTimer = setTimeout(() => notify("Fetching the offline game…"), SLOW_FETCH_MS);
  const link = await OfflineLink.prepare().finally(() => clearTimeout(slowTimer));
  drop();
  offline = link;
  report("offline");
  link.open({ onPacket: (packet) => core.call("packet_received", packet), onClosed: giveUp });
  core.call("connection_opened", true);
}

/** By the player's choice, from an offline game. */
export function goOnline() {
  if (hasUnsavedPlay && !confirm("Leave this game without saving its recording?")) return;
  connect();
  report("connecting");
}

/** The worker that runs the offline game, or nothing if the page is not offline. */
export function offlineWorker() {
  return offline?.worker;
}

/** The offline game so far, or nothing if the page is not offline. */
export function offlineRecording() {
  return offline?.recording();
}

export function markRecordingSaved() {
  hasUnsavedPlay = false;
}

/** @param {boolean} isInArena */
export function hasUnsavedGame(isInArena) {
  return offline ? hasUnsavedPlay : isInArena;
}

/**
 * @param {Status["state"]} next
 * @param {string} [reason]
 */
function report(next, reason = "") {
  state = next;
  if (state === "online") failures = 0;
  for (const listener of listeners) listener({ state, reason });
}

function drop() {
  clearTimeout(retryTimer);
  silence = 0;
  if (!socket && !offline) return;
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  (socket ?? offline)?.close();
  socket = offline = undefined;
  hasUnsavedPlay = false;
  core.call("connection_closed");
}

/** @param {string} reason */
function giveUp(reason) {
  drop();
  report("refused", `${reason}; reload the page`);
}

/**
 * @param {number} code
 * @param {string} reason
 */
async function onClosed(code, reason) {
  const wasOpen = state === "online" || state === "silent";
  drop();
  if (FINAL_CLOSE_CODES.includes(code)) return report("refused", reason);
  const isStatic = !hasSeenServer && (await isStaticHosting());
  // A browser never says why a handshake was refused, but the same address can be asked plainly.
  const answer = isStatic || wasOpen ? undefined : await ask(`ws${location.search}`);
  const isRefusal = answer?.status === FORBIDDEN || answer?.status === TOO_MANY_REQUESTS;
  const why = isRefusal ? await reasonOf(answer) : reason;
  if (socket || offline) return; // the player chose while we were asking
  if (isStatic) return startOffline();
  if (answer?.status === FORBIDDEN) return report("refused", why);
  report("lost", why);
  const delayMs = RETRY_DELAYS_MS[Math.min(failures++, RETRY_DELAYS_MS.length - 1)];
  retryTimer = window.setTimeout(connect, delayMs);
}

// A connection that dies on the way, as when Wi-Fi drops, is never closed.
function watch() {
  if (!socket) return;
  silence++;
  if (silence >= SILENCE_TO_GIVE_UP) onClosed(0, "");
  else if (silence > SILENCE_TO_WARN && state === "online") report("silent");
}

function fetchHostInAdvance() {
  const { connection } = /** @type {{ connection?: { saveData?: boolean } }} */ (navigator);
  // A failure is reported only when the player asks to go offline, which tries again.
  if (!offline && !connection?.saveData) Promise.allSettled([fetchHost(), fetchExtras()]);
}

core.borrow("send", (packet) => {
  if (socket?.readyState === WebSocket.OPEN) socket.send(packet);
  offline?.send(packet);
});
core.borrow("advance_host", ([microseconds, isPlayToSave]) => {
  offline?.advance(microseconds / 1e6);
  hasUnsavedPlay ||= isPlayToSave === 1;
});
core.on("export_stl", ({ cmap }) => exportStl(cmap, offline?.worker));
core.on("bad_server", ({ reason }) => giveUp(reason));
core.on("vitals", ({ mode }) => {
  if (mode === "alive")
    fetchHostTimer ||= window.setTimeout(fetchHostInAdvance, FETCH_HOST_AFTER_MS);
});
