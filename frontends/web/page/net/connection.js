// Chooses the way to the host: the socket to a server's room, or the offline game.

import { MAIN_ROOM, addressOf, linkedRoom, roomParameter, setOfflineFlag } from "../address.js";
import * as core from "../core.js";
import * as offline from "../offline/current_game.js";
import { notify } from "../widgets/notices.js";
import { isStaticHosting } from "./hosting.js";
import * as socket from "./socket.js";
import { isOffline, report, state } from "./status.js";

/** @type {Promise<void> | undefined} */
let goingOffline;

/**
 * @param {boolean} isForOffline whether the page was opened for something that needs no server
 * @returns {Promise<unknown>} kept once the server has been greeted, or that is not worth waiting for
 */
export function start(isForOffline) {
  socket.start(startOffline);
  if (isForOffline || new URLSearchParams(location.search).has("offline")) startOffline();
  else socket.connect();
  return socket.untilGreeted();
}

/** Starts afresh with the server. An offline game goes on. */
export function reconnect() {
  if (!isOffline()) goOnline();
}

/** If the address now names another room, goes there. An offline game is left only for a link. */
export async function followRoom() {
  if (linkedRoom() === socket.room) return;
  if (!isOffline() || (linkedRoom() !== MAIN_ROOM && !(await isStaticHosting()))) goOnline();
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
  if (state === "no_host" || state === "stopped") return startOffline();
  await switchToOffline().catch((error) => {
    notify(`The offline game could not be fetched from the server (${error.message}).`, "error");
  });
}

/** For a page that has no server. */
function startOffline() {
  return switchToOffline().catch((error) => report("no_host", error.message));
}

async function switchToOffline() {
  if (state === "offline") return;
  await (goingOffline ??= offline.open(socket.close).finally(() => (goingOffline = undefined)));
}

/** By the player's choice. */
export function goOnline() {
  if (offline.hasUnsavedPlay && !confirm("Leave this game without saving its recording?")) return;
  offline.close();
  setOfflineFlag(false);
  socket.connect();
  report("connecting");
}

core.borrow("send", (packet) => {
  socket.send(packet);
  offline.send(packet);
});
core.on("bad_server", ({ reason }) => {
  if (isOffline()) return offline.stop(reason);
  socket.close();
  report("refused", `${reason}; reload the page`);
});
