// The way to the host: a socket to the server, which reconnects by itself, or the offline host's
// worker. Packets pass through unread.

import {
  MAIN_ROOM,
  ROOM_OPTIONS,
  addressOf,
  linkedRoom,
  linkedWord,
  roomParameter,
} from "../address.js";
import * as core from "../core.js";
import { fetchExtras } from "../later.js";
import { notify, withdraw } from "../notices.js";
import { exportStl, fetchHost } from "../offline/workers.js";
import { FORBIDDEN, ask, isStaticHosting, reasonOf } from "./hosting.js";
import { tabName } from "./tab.js";

/** @import { OfflineLink } from "../offline/link.js" */

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const GREETING_WAIT_MS = 200;
const WATCH_INTERVAL_MS = 1000;
/** Counted in watch intervals. A large map on a slow line is one long silence, so be patient. */
const SILENCE_TO_WARN = 3;
const SILENCE_TO_GIVE_UP = 45;
/** Close codes after which coming straight back would not help. */
const FINAL_CLOSE_CODES = [1007, 1008];
const BAD_REQUEST = 400;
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
let isAskingForRoute = false;
let hasSeenServer = false;
let hasUnsavedPlay = false;
/** That of the latest socket. */
let room = linkedRoom();
/** A close reason is short, so the host first sends the whole of it as a notice. */
let lastAnswer = "";

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/**
 * @param {boolean} isForOffline whether the page was opened for something that needs no server
 * @returns {Promise<unknown>} kept once the server has been greeted, or that is not worth waiting for
 */
export function start(isForOffline) {
  setInterval(watch, WATCH_INTERVAL_MS);
  if (isForOffline || new URLSearchParams(location.search).has("offline")) startOffline();
  else connect();
  return new Promise((resolve) => {
    for (const type of ["open", "close"]) socket?.addEventListener(type, resolve);
    setTimeout(resolve, socket ? GREETING_WAIT_MS : 0);
  });
}

function socketAddress() {
  const url = new URL(`ws${location.search}`, location.href);
  for (const key of ["room", ...ROOM_OPTIONS]) {
    const value = room !== MAIN_ROOM && linkedWord(key);
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  url.searchParams.set("maps", "packed");
  url.searchParams.set("tab", tabName);
  return url;
}

/** To the room that the address names. */
export function connect() {
  drop();
  lastAnswer = "";
  if (room !== linkedRoom()) {
    room = linkedRoom();
    failures = 0;
    core.call("leave_room");
  }
  const url = socketAddress();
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

/** Starts afresh with the server. An offline game goes on. */
export function reconnect() {
  if (!offline && state !== "no_host") goOnline();
}

/** After the page was in the background, where a phone drops a socket and may not say so. */
export function checkNow() {
  if (state === "lost") connect();
  else silence = Math.max(silence, SILENCE_TO_GIVE_UP - SILENCE_TO_WARN);
}

/** If the address now names another room, goes there. An offline game is left only for a link. */
export async function followRoom() {
  if (linkedRoom() === room) return;
  if (!offline) reconnect();
  else if (linkedRoom() !== MAIN_ROOM && !(await isStaticHosting())) goOnline();
}

/**
 * Adds a step to the browser's history, so that Back returns.
 * @param {string} name
 * @param {string} [options] for a new room, such as "&map=duel"
 */
export function goToRoom(name, options = "") {
  if (name === linkedRoom()) return;
  history.pushState(null, "", addressOf(roomParameter(name) + options));
  followRoom();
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
  const link = await Promise.all([fetchHost(), fetchExtras()])
    .then(([, extras]) => extras.OfflineLink.prepare())
    .finally(() => clearTimeout(slowTimer));
  drop();
  offline = link;
  report("offline");
  link.open({ onPacket: (packet) => core.call("packet_received", packet), onClosed: giveUp });
  core.call("connection_opened", true);
}

/** By the player's choice. */
export function goOnline() {
  if (hasUnsavedPlay && !confirm("Leave this game without saving its recording?")) return;
  connect();
  report("connecting");
}

/** False once a connection has failed, and offline. */
export const mayConnect = () => state === "connecting" || state === "online";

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

/** @param {string} reason which may have been cut, and then ends in dots */
function wholeReason(reason) {
  if (!reason || !lastAnswer.includes(reason.replace(/[.…]+$/, ""))) return reason;
  withdraw(lastAnswer);
  return lastAnswer;
}

/**
 * @param {number} code
 * @param {string} reason
 */
async function onClosed(code, reason) {
  const wasOpen = state === "online" || state === "silent";
  drop();
  if (FINAL_CLOSE_CODES.includes(code)) return report("refused", wholeReason(reason));
  const isStatic = !hasSeenServer && (await isStaticHosting());
  // A browser never says why a handshake was refused, but the same address can be asked plainly.
  const answer = isStatic || wasOpen ? undefined : await ask(socketAddress().href);
  const isFinal =
    answer?.status === FORBIDDEN || (answer?.status === BAD_REQUEST && room !== MAIN_ROOM);
  const why = isFinal || answer?.status === TOO_MANY_REQUESTS ? await reasonOf(answer) : reason;
  if (socket || offline) return; // the player chose while we were asking
  if (isStatic) return startOffline();
  if (isFinal) return report("refused", why);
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
  if (silence > SILENCE_TO_WARN && !isAskingForRoute) leaveIfMoved();
}

// In a fleet, the room may have gone to another server since this one fell silent.
async function leaveIfMoved() {
  // Less a margin, since this socket may itself have woken the room.
  const [silent, silentMs] = [socket, (silence - 2) * WATCH_INTERVAL_MS];
  isAskingForRoute = true;
  const answer = await ask(`route${socketAddress().search}`);
  const route = await answer?.json().catch(() => undefined);
  isAskingForRoute = false;
  if (route?.held_ms < silentMs && socket === silent && silence > 0) onClosed(0, "");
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
core.on("notice", ({ kind, text }) => {
  if (kind === "error" || kind === "answer") lastAnswer = text;
});
core.on("bad_server", ({ reason }) => giveUp(reason));
core.on("vitals", ({ mode }) => {
  if (mode === "alive")
    fetchHostTimer ||= window.setTimeout(fetchHostInAdvance, FETCH_HOST_AFTER_MS);
});
