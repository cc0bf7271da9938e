// The parts of the page that a fight has no need of, and so are left out of the first download.

import { element } from "./dom.js";
import { notify } from "./notices.js";

/** @param {string} file */
async function fetchWhole(file) {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) throw new Error(`${file}: ${response?.status ?? "no answer"}`);
  await response.blob();
}

/**
 * Gives two functions. Each fetches a script and its styles, unless that has been done, and after a
 * failure tries afresh. The first then fails. The second tells the player, and gives nothing.
 * @template Part
 * @param {string} name of both files
 * @param {() => Promise<Part>} importScript
 * @returns {[() => Promise<Part>, () => Promise<Part | undefined>]}
 */
function part(name, importScript) {
  /** @type {Promise<Part> | undefined} */
  let loading;

  async function load() {
    // They are fetched first, because a browser never tries a failed import again.
    await Promise.all([`${name}.js`, `${name}.css`].map(fetchWhole));
    const sheet = element("link", { rel: "stylesheet", href: `${name}.css` });
    await new Promise(
      (resolve) => (document.head.appendChild(sheet).onload = sheet.onerror = resolve),
    );
    return importScript();
  }

  const fetchOnce = () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
  const fetchOrTell = () =>
    fetchOnce().catch((error) => {
      notify(`Part of Qek could not be fetched (${error.message}).`, "error");
      return undefined;
    });
  return [fetchOnce, fetchOrTell];
}

export const [fetchExtras, extras] = part("extras", () => import("./extras.js"));
export const [fetchPeople, people] = part("people", () => import("./people.js"));
export const [fetchDevices] = part("devices", () => import("./devices.js"));
