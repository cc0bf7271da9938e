// The socket to the server, which reconnects by itself. Packets pass through unread.

import { MAIN_ROOM, ROOM_OPTIONS, linkedRoom, linkedWord, linksToRecording } from "../address.js";
import * as core from "../core.js";
import { forgetCourse, noteCourse } from "../offline/last_course.js";
import { withdraw } from "../widgets/notices.js";
import { FORBIDDEN, ask, isStaticHosting, reasonOf } from "./hosting.js";
import { hasOpenSocket, report, state } from "./status.js";
import { tabName } from "./tab.js";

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

/** @type {WebSocket | undefined} */
let socket;
/** Counts the calls of `close`, so that a slow answer about an earlier socket is ignored. */
let closings = 0;
let failures = 0;
let silence = 0;
let retryTimer = 0;
let isAskingForRoute = false;
let hasSeenServer = false;
/** That of the latest socket. */
export let room = linkedRoom();
/** Then the room can be missing only because it was deleted, and coming back must not create it. */
let hasBeenInRoom = false;
/** A close reason is short, so the host first sends the whole of it as a notice. */
let lastAnswer = "";
/** @type {() => void} */
let onStaticHosting;

/** @param {() => void} listener hears if there turns out to be no server at this address */
export function start(listener) {
  onStaticHosting = listener;
  setInterval(watch, WATCH_INTERVAL_MS);
}

function socketAddress() {
  const url = new URL(`ws${location.search}`, location.href);
  for (const key of ["room", ...ROOM_OPTIONS]) {
    const value = room !== MAIN_ROOM && linkedWord(key);
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  if (room !== MAIN_ROOM && (hasBeenInRoom || linksToRecording()))
    url.searchParams.set("create", "0");
  url.searchParams.set("maps", "packed");
  url.searchParams.set("tab", tabName);
  return url;
}

/** To the room that the address names. */
export function connect() {
  close();
  lastAnswer = "";
  if (room !== linkedRoom()) {
    room = linkedRoom();
    failures = 0;
    hasBeenInRoom = false;
    forgetCourse();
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
    silence = failures = 0;
    if (state !== "online") report("online");
    core.call("packet_received", new Uint8Array(data));
  };
  socket.onclose = ({ code, reason }) => onClosed(code, reason);
}

export function untilGreeted() {
  return new Promise((resolve) => {
    for (const type of ["open", "close"]) socket?.addEventListener(type, resolve);
    setTimeout(resolve, socket ? GREETING_WAIT_MS : 0);
  });
}

/** After the page was in the background, where a phone drops a socket and may not say so. */
export function checkNow() {
  if (state === "lost") connect();
  else silence = Math.max(silence, SILENCE_TO_GIVE_UP - SILENCE_TO_WARN);
}

/** @param {Uint8Array} packet */
export function send(packet) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(packet);
}

/** It stays closed until `connect`. */
export function close() {
  closings++;
  clearTimeout(retryTimer);
  silence = 0;
  if (!socket) return;
  noteCourse();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
  core.call("connection_closed");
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
  const wasOpen = hasOpenSocket();
  close();
  const closing = closings;
  if (FINAL_CLOSE_CODES.includes(code)) return report("refused", wholeReason(reason));
  const isStatic = !hasSeenServer && (await isStaticHosting());
  // A browser never says why a handshake was refused, but the same address can be asked plainly.
  const answer = isStatic || wasOpen ? undefined : await ask(socketAddress().href);
  const isFinal =
    answer?.status === FORBIDDEN || (answer?.status === BAD_REQUEST && room !== MAIN_ROOM);
  const why = isFinal || answer?.status === TOO_MANY_REQUESTS ? await reasonOf(answer) : reason;
  if (closing !== closings) return; // the player chose while we were asking
  if (isStatic) return onStaticHosting();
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

core.on("standing", () => (hasBeenInRoom ||= Boolean(socket)));
core.on("notice", ({ kind, text }) => {
  if (kind === "error" || kind === "answer") lastAnswer = text;
});
