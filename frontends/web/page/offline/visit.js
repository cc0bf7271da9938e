// Takes the player to another map, offline, so that the server's stays as it is.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { untilJoined } from "../menu/joining.js";
import { goOffline } from "../net/connection.js";
import * as screens from "../screens.js";
import { until } from "../until.js";
import { notify, withdraw } from "../widgets/notices.js";
import { offlineWorker } from "./current_game.js";
import { askWorker } from "./questions.js";

/** @import { ViewerMessages } from "../bridge/types.js" */

const NOT_LOADED = "the map did not load";

let isLoading = false;

/** Gives the game's worker, once it is ready. */
async function ensureOffline() {
  await goOffline();
  const worker = offlineWorker();
  if (!worker) throw new Error("the offline game could not be fetched");
  if (!(await until(() => core.call("is_ready")))) throw new Error(NOT_LOADED);
  return worker;
}

/** @param {string} name */
async function load(name) {
  if (core.call("is_on_map", name)) return;
  isLoading = true;
  core.call("ask_host", `load ${name}`);
  if (!(await until(() => core.call("is_on_map", name)))) throw new Error(NOT_LOADED);
}

// The player typed no command, and the answer would cover a course's first sign.
core.on("notice", ({ kind, text }) => {
  if (isLoading && kind === "answer") withdraw(text);
  if (kind === "answer" || kind === "error") isLoading = false;
});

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
  const { text } = await askWorker(await ensureOffline(), "add_visiting_map", name, map);
  await load(text);
  return text;
}

/**
 * @param {string} name one of the offline game's maps
 * @param {boolean} [playsAtOnce]
 */
export function playOffline(name, playsAtOnce) {
  return ensureOffline()
    .then(() => load(name))
    .then(() => playsAtOnce && play())
    .catch(refuse);
}

/** @param {{ name: string, file: Uint8Array }} course a server's, to race offline */
export const playCopy = ({ name, file }) => visit(name, file).catch(refuse);

/**
 * Races a run: where the player is, if it finishes that map in the same time, and otherwise offline.
 * @param {ViewerMessages["run"]} run
 * @param {number} [fromMilliseconds] to take over from its ghost then, and not start afresh
 */
export async function race({ player, milliseconds, mapName, map, run }, fromMilliseconds) {
  await untilJoined();
  const wasOnline = !offlineWorker() && core.call("is_ready");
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
