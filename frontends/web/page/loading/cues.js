// What calls for the parts that later.js fetches, other than a button of the menu.

import { ROOM_OPTIONS, linked, linksToMap } from "../address.js";
import * as core from "../core.js";
import * as files from "../files.js";
import * as device from "../input/device.js";
import { followRoom } from "../net/connection.js";
import { follow } from "../net/heard.js";
import * as screens from "../screens.js";
import {
  extras,
  fetchDevices,
  fetchExtras,
  fetchGamepad,
  fetchPeople,
  fetchRace,
} from "./later.js";
import { tabFor } from "../menu/tabs.js";

export const MAX_RECORDING_MEBIBYTES = 512;
const RETRY_MS = 2000;

/** The latest figures, for a netgraph that is fetched after they came. */
export let network = { pingMs: 0, corrections: 0, unexplained: 0 };
core.on("network", (next) => (network = next));

/** Whether the address links to more than a room. */
const linksToMore = () =>
  linksToMap() || [...linked().keys()].some((key) => !["room", ...ROOM_OPTIONS].includes(key));

/** Goes to the address's room, and opens what else it links to. */
export async function followAddress() {
  followRoom();
  if (linksToMore()) (await extras())?.openLinked();
}

/**
 * Gives a function to say whether a part is wanted. Nobody asked for it, so a failure is not worth a
 * notice, and it is tried for as long as it is wanted.
 * @param {() => Promise<unknown>} fetchPart
 * @returns {(isWanted: unknown) => void}
 */
function cueFor(fetchPart) {
  let wanted = false;
  const attempt = () => wanted && fetchPart().catch(() => setTimeout(attempt, RETRY_MS));
  return (isWanted) => {
    const wasWanted = wanted;
    wanted = Boolean(isWanted);
    if (!wasWanted) attempt();
  };
}

const onRace = cueFor(fetchRace);
const onEditor = cueFor(fetchExtras);
const onNetgraph = cueFor(fetchExtras);
const onVote = cueFor(fetchPeople);
const onBlame = cueFor(fetchPeople);
const onSanction = cueFor(fetchPeople);

/** From now on, fetches what is for other devices than a keyboard and a locked mouse, if one is used. */
export function watchDevices() {
  const [onDevice, onGamepad] = [fetchDevices, fetchGamepad].map((fetchPart) =>
    cueFor(() => fetchPart().then(() => core.call("repeat_settings"))),
  );
  const check = () =>
    (device.smallScreen.matches ||
      device.current() === "touch" ||
      (screens.current() === "game" && !document.pointerLockElement)) &&
    onDevice(true);
  addEventListener("gamepadconnected", onGamepad);
  device.smallScreen.addEventListener("change", check);
  device.onChange(check);
  // It has the settings of a touch screen and a gamepad.
  const onSettings = cueFor(fetchExtras);
  tabFor("settings").addEventListener("click", () => onSettings(device.used.size > 0));
  screens.onChange(check);
  try {
    if (navigator.getGamepads().some(Boolean)) onGamepad(true);
  } catch {
    // Some browsers have no gamepads over plain http, or in a frame.
  }
}

core.on("vitals", ({ mode }) => onEditor(mode === "editing"));
core.on("run", (run) => onRace(run.isCourse || run.allowsPractice || run.watched));
core.on("settings", ({ netgraph }) => onNetgraph(netgraph));
follow("vote", (vote) => onVote(vote?.question));
follow("blame", (blame) => onBlame(blame?.name));
follow("standing", (standing) => onSanction(standing?.muted || standing?.revoked));
core.on("export_stl", async ({ cmap }) => (await extras())?.exportStl(cmap));
core.on("check_course", async () => (await extras())?.checkCourse());

// A new room is first seen from the menu. Closing the viewer would clear a link from the address.
core.on("room_left", () => linksToMore() || screens.open("menu"));

files.accept([".qekr", ".qekl"], MAX_RECORDING_MEBIBYTES, async (name, content) =>
  (await extras())?.watch(name, content),
);
