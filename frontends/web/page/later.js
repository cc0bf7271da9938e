// The part of the page that a fight has no need of, and so is left out of the first download.

import { element } from "./dom.js";
import { notify } from "./notices.js";

/** @typedef {typeof import("./extras.js")} Extras */

/** @type {Promise<Extras> | undefined} */
let loading;

/** @param {string} file */
async function fetchWhole(file) {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) throw new Error(`${file}: ${response?.status ?? "no answer"}`);
  await response.blob();
}

async function load() {
  // They are fetched first, because a browser never tries a failed import again.
  await Promise.all(["extras.js", "extras.css"].map(fetchWhole));
  const sheet = element("link", { rel: "stylesheet", href: "extras.css" });
  await new Promise(
    (resolve) => (document.head.appendChild(sheet).onload = sheet.onerror = resolve),
  );
  return import("./extras.js");
}

/** Fetches the extras, unless that has been done. After a failure it tries afresh. */
export function fetchExtras() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Gives nothing if they cannot be fetched, and then the player has been told. */
export function extras() {
  return fetchExtras().catch((error) => {
    notify(`Part of Qek could not be fetched (${error.message}).`, "error");
    return undefined;
  });
}
