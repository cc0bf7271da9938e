// The offline game's maps, in IndexedDB, and which of them is current.

import { notify } from "../notices.js";
import { recall, remember } from "../remembered.js";

const STORE = "maps";
const CURRENT_MAP_KEY = "qek.offline-map";
/** No map's name has a space in it, so a file set aside is never overwritten or read again. */
const SET_ASIDE = " damaged ";

/** @type {IDBDatabase | undefined} */
let database;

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

/** @param {unknown} error */
function warnNotKept(error) {
  notify(`This browser is not keeping your maps (${error}). Download the ones you want.`, "error");
}

/** Each kept file, by its map's name. If the browser keeps nothing, the player is told. */
export async function readMaps() {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  try {
    const opening = indexedDB.open("qek");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    for (const name of (await resultOf(store.getAllKeys())).map(String)) {
      if (name.includes(SET_ASIDE)) continue;
      files.set(name, new Uint8Array(await resultOf(store.get(name))));
    }
  } catch (error) {
    warnNotKept(error);
  }
  return files;
}

/** @param {(store: IDBObjectStore) => void} write */
function change(write) {
  const transaction = database?.transaction(STORE, "readwrite");
  if (!transaction) return;
  transaction.onabort = () => warnNotKept(transaction.error);
  write(transaction.objectStore(STORE));
}

/**
 * @param {string} name
 * @param {Uint8Array} file
 */
export function keepMap(name, file) {
  // Committed at once, in case the page is closing.
  change((store) => store.put(file, name).transaction?.commit());
}

/** @param {string} name a map that cannot be read */
export function setAside(name) {
  change((store) => {
    const reading = store.get(name);
    reading.onsuccess = () => {
      store.put(reading.result, name + SET_ASIDE + Date.now());
      store.delete(name);
    };
  });
}

export function currentMap() {
  return recall(CURRENT_MAP_KEY);
}

/** @param {string} name */
export function keepCurrentMap(name) {
  remember(CURRENT_MAP_KEY, name);
}
