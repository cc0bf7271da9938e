// The parts of the page that a fight has no need of, and so are left out of the first download.

import { element } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { fetchOfThisBuild } from "./same_build.js";

/** @param {string} file */
function addStyles(file) {
  if (document.querySelector(`link[href="${file}"]`)) return; // an earlier try got this far
  return new Promise((resolve, reject) => {
    const sheet = element("link", { rel: "stylesheet", href: file, onload: resolve });
    sheet.onerror = () => {
      sheet.remove();
      reject(new Error(`${file}: it did not load`));
    };
    document.head.append(sheet);
  });
}

/**
 * Gives two functions. Each fetches a script and its styles, unless that has been done, and after a
 * failure tries afresh. The first then fails. The second tells the player, and gives nothing.
 * @template Part
 * @param {string} name of both files
 * @param {() => Promise<Part>} importScript
 * @param {() => Promise<unknown>} [fetchNeeded] another part, which must run first
 * @returns {[() => Promise<Part>, () => Promise<Part | undefined>]}
 */
function part(name, importScript, fetchNeeded) {
  /** @type {Promise<Part> | undefined} */
  let loading;

  async function load() {
    // The script is fetched first, because a browser never tries a failed import again.
    await Promise.all([fetchNeeded?.(), fetchOfThisBuild(`${name}.js`), addStyles(`${name}.css`)]);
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

export const [fetchRace] = part("race", () => import("./race.js"));
export const [fetchExtras, extras] = part("extras", () => import("./extras.js"), fetchRace);
export const [fetchPeople, people] = part("people", () => import("./people.js"));
export const [fetchDevices] = part("devices", () => import("./devices.js"));
export const [fetchGamepad] = part("gamepad", () => import("./gamepad.js"), fetchDevices);
