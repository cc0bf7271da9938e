// A tab that is left open while the site is replaced would fetch parts of another build, whose
// shortened names do not match its own.

import { byId } from "../widgets/dom.js";

/** frontends/web/stamp_site.cmake fills this in, and ends each later script with the same. */
const BUILD = "UNSTAMPED_BUILD";

/**
 * @param {string} file
 * @param {RequestCache} cache
 */
async function isOfThisBuild(file, cache) {
  const response = await fetch(file, { cache }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${file}: ${response?.status ?? "no answer"}`);
  // A host that strips comments leaves nothing to go by.
  return (/\/\/build (\w+)\s*$/.exec(await response.text())?.[1] ?? BUILD) === BUILD;
}

/**
 * Fetches a script into the browser's cache. If it is of another build, it fails and the player is told.
 * @param {string} file
 */
export async function fetchOfThisBuild(file) {
  // It may be the cache that is out of date, which a reload would not mend.
  if ((await isOfThisBuild(file, "default")) || (await isOfThisBuild(file, "reload"))) return;
  byId("outdated").hidden = false;
  throw new Error("reload the page");
}
