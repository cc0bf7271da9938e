// The socket to the server, which reconnects by itself, or the host inside the page. Packets pass
// through unread.

import * as core from "../core.js";
import { startOffline } from "./offline.js";

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const WATCH_INTERVAL_MS = 1000;
/** Counted in watch intervals. A large map on a slow line is one long silence, so be patient. */
const SILENCE_TO_WARN = 3;
const SILENCE_TO_GIVE_UP = 45;
/** Close codes after which coming straight back would not help. */
const FINAL_CLOSE_CODES = [1007, 1008];

/**
 * @typedef {object} Status
 * @property {"connecting" | "online" | "silent" | "lost" | "refused" | "offline"} state
 * @property {string} reason in the server's words, if it gave any
 */

/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {Status["state"]} */
let state = "connecting";
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let silence = 0;
let retryTimer = 0;
let hasSeenServer = false;

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

export function start() {
  setInterval(watch, WATCH_INTERVAL_MS);
  if (new URLSearchParams(location.search).has("offline")) goOffline();
  else connect();
}

export function connect() {
  drop();
  const url = new URL(`ws${location.search}`, location.href);
  url.searchParams.set("maps", "packed");
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    hasSeenServer = true;
    core.call("socket_opened");
  };
  socket.onmessage = ({ data }) => {
    silence = 0;
    if (state !== "online") report("online");
    core.call("socket_received", new Uint8Array(data));
  };
  socket.onclose = ({ code, reason }) => onClosed(code, reason);
}

/** Only ever by the player's choice, or because the page did not come from a Qek server. */
export async function goOffline() {
  if (state === "offline") return;
  drop();
  report("offline");
  await startOffline();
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
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
  core.call("socket_closed");
}

/**
 * @param {number} code
 * @param {string} reason
 */
async function onClosed(code, reason) {
  drop();
  if (FINAL_CLOSE_CODES.includes(code)) return report("refused", reason);
  if (!hasSeenServer && (await isStaticHosting())) return goOffline();
  if (socket || state === "offline") return; // the player chose while we were asking
  report("lost", reason);
  const delayMs = RETRY_DELAYS_MS[Math.min(failures++, RETRY_DELAYS_MS.length - 1)];
  retryTimer = window.setTimeout(connect, delayMs);
}

// A Qek server has /healthz. Static hosting has no such file, or answers with a page. No answer, or
// a proxy's error, means a server that is down.
async function isStaticHosting() {
  const answer = await fetch("healthz", { cache: "no-store" }).catch(() => undefined);
  if (!answer || answer.status >= 500) return false;
  return !answer.ok || (answer.headers.get("content-type") ?? "").includes("html");
}

// A connection that dies on the way, as when Wi-Fi drops, is never closed.
function watch() {
  if (!socket) return;
  silence++;
  if (silence >= SILENCE_TO_GIVE_UP) onClosed(0, "");
  else if (silence > SILENCE_TO_WARN && state === "online") report("silent");
}

core.borrow("send", (packet) => {
  if (socket?.readyState === WebSocket.OPEN) socket.send(packet);
});
core.on("bad_server", (reason) => {
  drop();
  report("refused", reason);
});
