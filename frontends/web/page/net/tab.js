// This tab's name, by which the server gives it its player back after a reload.

import { randomHex } from "../remembered.js";

const TAB_KEY = "qek.tab";

/** @param {(storage: Storage) => string | null | void} use which a browser may forbid */
function withSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const tabName = withSession((storage) => storage.getItem(TAB_KEY)) ?? randomHex();

// It is stored only between pages, since a duplicate of a tab gets a copy of its storage.
addEventListener("pageshow", () => withSession((storage) => storage.removeItem(TAB_KEY)));
addEventListener("pagehide", () => withSession((storage) => storage.setItem(TAB_KEY, tabName)));
