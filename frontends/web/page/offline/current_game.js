// The offline game that is being played: fetching it, feeding it, and ending it.

import * as core from "../core.js";
import { fetchExtras } from "../loading/later.js";
import { report } from "../net/status.js";
import { notify, withdraw } from "../widgets/notices.js";
import { fetchHost } from "./workers.js";

/** After this much play online the offline host is fetched, so that it can outlast the server. */
const FETCH_HOST_AFTER_MS = 10_000;
/** A fetch that the player waits for is announced once it has taken this long. */
const SLOW_FETCH_MS = 1000;

const FETCHING = "Fetching the offline game…";

/** @type {import("./game.js").OfflineGame | undefined} */
let game;
let fetchHostTimer = 0;
/** Whether only its recording keeps what has been played. */
export let hasUnsavedPlay = false;

/**
 * Fails if the host cannot be fetched.
 * @param {() => void} onFetched is called just before the game begins
 */
export async function open(onFetched) {
  const slowTimer = setTimeout(() => notify(FETCHING), SLOW_FETCH_MS);
  const prepared = await Promise.all([fetchHost(), fetchExtras()])
    .then(([, extras]) => extras.OfflineGame.prepare())
    .finally(() => {
      clearTimeout(slowTimer);
      withdraw(FETCHING);
    });
  onFetched();
  game = prepared;
  report("offline");
  game.open({ onPacket: (packet) => core.call("packet_received", packet), onClosed: stop });
  core.call("connection_opened", true);
}

export function close() {
  if (!game) return;
  game.close();
  game = undefined;
  hasUnsavedPlay = false;
  core.call("connection_closed");
}

/** @param {string} reason */
export function stop(reason) {
  close();
  report("stopped", reason);
}

/** @param {Uint8Array} packet */
export const send = (packet) => game?.send(packet);

/** The worker that runs the offline game, or nothing if there is none. */
export const offlineWorker = () => game?.worker;

/** The offline game so far, or nothing if there is none. */
export const offlineRecording = () => game?.recording();

export function markRecordingSaved() {
  hasUnsavedPlay = false;
}

function fetchHostInAdvance() {
  const { connection } = /** @type {{ connection?: { saveData?: boolean } }} */ (navigator);
  // A failure is reported only when the player asks to go offline, which tries again.
  if (!game && !connection?.saveData) Promise.allSettled([fetchHost(), fetchExtras()]);
}

core.borrow("advance_host", ([microseconds, isPlayToSave]) => {
  game?.advance(microseconds / 1e6);
  hasUnsavedPlay ||= isPlayToSave === 1;
});
core.on("vitals", ({ mode }) => {
  if (mode === "alive")
    fetchHostTimer ||= window.setTimeout(fetchHostInAdvance, FETCH_HOST_AFTER_MS);
});
