// What calls for the extras, other than a button of the menu.

import * as core from "./core.js";
import * as files from "./files.js";
import { extras, fetchExtras } from "./later.js";

export const MAX_RECORDING_MEBIBYTES = 512;
const RETRY_MS = 2000;

let isRace = false;

/** The address's fragment. */
export const linked = () => new URLSearchParams(location.hash.slice(1));

/** Whether the address holds or names a map, which is played offline. */
export const linksToMap = () => linked().has("map") || linked().has("world");

/** Opens what the address links to, if anything. */
export async function followAddress() {
  if (location.hash.includes("=")) (await extras())?.openLinked();
}

// Nobody asked for this, so a failure is not worth a notice.
function fetchForRace() {
  if (isRace) fetchExtras().catch(() => setTimeout(fetchForRace, RETRY_MS));
}

core.on("run", ({ isCourse, allowsPractice, watched }) => {
  const wasRace = isRace;
  isRace = isCourse || allowsPractice || Boolean(watched);
  if (!wasRace) fetchForRace();
});
core.on("check_course", async () => (await extras())?.checkCourse());

files.accept([".qekr", ".qekl"], MAX_RECORDING_MEBIBYTES, async (name, content) =>
  (await extras())?.watch(name, content),
);
