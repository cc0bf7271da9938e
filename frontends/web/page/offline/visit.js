// Takes the player to another map, offline, so that the server's stays as it is.

import * as core from "../core.js";
import * as device from "../input/device.js";
import * as connection from "../net/connection.js";
import { notify } from "../notices.js";
import { askWorker } from "../offline/questions.js";
import * as screens from "../screens.js";

/** @import { GameMessages, ViewerMessages } from "../bridge/types.js" */

const POLL_MS = 30;
const PATIENCE_MS = 60_000;

/** @type {((map: GameMessages["exported_map"]) => void)[]} */
const awaitingMap = [];

core.on("exported_map", (map) => awaitingMap.shift()?.(map));

/**
 * The current map as a .qekmap, or nothing if there is no connection.
 * @returns {Promise<GameMessages["exported_map"] | undefined>}
 */
export function exportedMap() {
  return new Promise((resolve) => {
    awaitingMap.push(resolve);
    if (core.call("export_map")) return;
    awaitingMap.pop();
    resolve(undefined);
  });
}

/** @param {() => unknown} isDone */
async function until(isDone) {
  for (let waitedMs = 0; !isDone(); waitedMs += POLL_MS) {
    if (waitedMs > PATIENCE_MS) throw new Error("the map did not load");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function offlineWorker() {
  await connection.goOffline();
  const worker = connection.offlineWorker();
  if (!worker) throw new Error("the offline game could not be fetched");
  await until(() => core.call("is_ready"));
  return worker;
}

/** @param {string} name */
async function load(name) {
  if (core.call("is_on_map", name)) return;
  core.call("ask_host", `load ${name}`);
  await until(() => core.call("is_on_map", name));
}

// A browser hands over the mouse only just after a click. Any later, the Play button is there.
function play() {
  const isTooLate = device.current() === "keyboard" && navigator.userActivation?.isActive === false;
  if (isTooLate) screens.open("menu");
  else screens.resume();
}

/** @param {Error} error */
const refuse = ({ message }) => notify(`It cannot be played: ${message}.`, "error");

/**
 * Opens a stranger's map. It replaces none that is kept, and is itself kept only if it is edited.
 * @param {string} name
 * @param {Uint8Array} [map] a .qekmap, or nothing for the shipped map of that name
 * @returns {Promise<string>} the name that it has here
 */
export async function visit(name, map = new Uint8Array()) {
  const { text } = await askWorker(await offlineWorker(), "add_visiting_map", name, map);
  await load(text);
  return text;
}

/**
 * @param {string} name one of the offline game's maps
 * @param {boolean} [playsAtOnce]
 */
export function playOffline(name, playsAtOnce) {
  return offlineWorker()
    .then(() => load(name))
    .then(() => playsAtOnce && play())
    .catch(refuse);
}

/**
 * Races a run: where the player is, if it finishes that map in the same time, and otherwise offline.
 * @param {ViewerMessages["run"]} run
 * @param {number} [fromMilliseconds] to take over from its ghost then, and not start afresh
 */
export async function race({ player, milliseconds, mapName, map, run }, fromMilliseconds) {
  const wasOnline = !connection.offlineWorker() && core.call("is_ready");
  try {
    if (!core.call("finishes_here", run, milliseconds)) {
      await visit(mapName, map);
      if (wasOnline) notify("The server's map is not this run's course, so you race it offline.");
    }
  } catch (error) {
    return refuse(/** @type {Error} */ (error));
  }
  if (!core.call("add_rival", player, run)) return;
  if (fromMilliseconds === undefined) core.call("go_to_checkpoint", -1);
  else core.call("take_over", fromMilliseconds);
  play();
}
