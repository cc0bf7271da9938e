// The state of the way to the host.

/**
 * @typedef {object} Status
 * @property {"connecting" | "online" | "silent" | "lost" | "refused" | "offline" | "no_host" | "stopped"} state
 *   The last three are of the offline game.
 * @property {string} reason in the host's words, if it gave any
 */

/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {Status["state"]} */
export let state = "connecting";

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/**
 * @param {Status["state"]} next
 * @param {string} [reason]
 */
export function report(next, reason = "") {
  state = next;
  for (const listener of listeners) listener({ state, reason });
}

/** False once a connection has failed, and offline. */
export const mayConnect = () => state === "connecting" || state === "online";

export const hasOpenSocket = () => state === "online" || state === "silent";

/** Whether the page plays offline, or has tried to. */
export const isOffline = () => state === "offline" || state === "no_host" || state === "stopped";
