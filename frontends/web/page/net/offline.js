// Starts the host inside the page, and keeps its maps in IndexedDB.

import * as core from "../core.js";
import { notify } from "../notices.js";
import { recall, remember } from "../remembered.js";

const STORE = "maps";
const CURRENT_MAP_KEY = "qek.offline-map";
/** No map's name has a space in it, so a file set aside is never overwritten or read again. */
const SET_ASIDE = " damaged ";

/** @type {IDBDatabase | undefined} */
let database;
let nameToKeep = "";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function loadKeptMaps() {
  const opening = indexedDB.open("qek");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  database = await resultOf(opening);
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  for (const name of (await resultOf(store.getAllKeys())).map(String)) {
    if (name.includes(SET_ASIDE)) continue;
    const file = await resultOf(store.get(name));
    if (core.call("add_offline_map", name, new Uint8Array(file))) continue;
    store.put(file, name + SET_ASIDE + Date.now());
    store.delete(name);
  }
}

/** @param {unknown} error */
function warnNotKept(error) {
  notify(`This browser is not keeping your maps (${error}). Download the ones you want.`, "error");
}

export async function startOffline() {
  await loadKeptMaps().catch(warnNotKept);
  core.call("start_offline", recall(CURRENT_MAP_KEY), Date.now());
  const keepNow = () => core.call("keep_offline_maps");
  document.addEventListener("visibilitychange", keepNow);
  addEventListener("pagehide", keepNow);
}

core.on("keep_map_name", (name) => (nameToKeep = name));
core.on("keep_map", (file) => {
  const transaction = database?.transaction(STORE, "readwrite");
  if (!transaction) return;
  transaction.onabort = () => warnNotKept(transaction.error);
  transaction.objectStore(STORE).put(file, nameToKeep);
  transaction.commit(); // at once, in case the page is closing
});
core.on("offline_map", (name) => remember(CURRENT_MAP_KEY, name));
