// The offline game's maps, in IndexedDB, and which of them is current.
//
// Each tab has a game of its own. One that finds a map changed by another keeps its own version under
// a new name, so neither loses anything. IndexedDB's transactions see to that, over plain http too.

import { recall, remember } from "../remembered.js";
import { notify } from "../widgets/notices.js";
import { openDatabase, resultOf } from "./database.js";

const STORE = "maps";
const CURRENT_MAP_KEY = "qek.offline-map";
/** Release 1 renamed a map that it could not read, with this. No map's name has a space in it. */
const SET_ASIDE = " damaged ";
const FNV_PRIME = 0x01000193;
/** Leaves room in a map's name for "-tab" and a number. */
const LONGEST_STEM = 24;

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Map<string, { key: string, mark: string }>} By a map's name in this tab: where it is kept, and what this tab left there. */
const places = new Map();
/** @type {Set<string>} In lower case. */
const unreadable = new Set();
let currentName = "";
/** @type {((name: string) => void) | undefined} */
let keepListener;

/** @param {(name: string) => void} listener hears of each map that has changed */
export function onKeep(listener) {
  keepListener = listener;
}

/** @param {Uint8Array | undefined} file */
function markOf(file) {
  if (!file) return "";
  let hash = 0;
  for (let at = 0; at < file.length; at++) hash = Math.imul(hash ^ file[at], FNV_PRIME);
  return `${file.length} ${hash}`;
}

/** @param {unknown} error */
function warnNotKept(error) {
  notify(`This browser is not keeping your maps (${error}). Download the ones you want.`, "error");
}

/** Each kept file, by its map's name. If the browser keeps nothing, the player is told. */
export async function readMaps() {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  places.clear();
  unreadable.clear();
  try {
    database = await openDatabase("qek", STORE, () => {
      database = undefined;
      warnNotKept("another tab needs their storage; reload the page");
    });
    const store = database.transaction(STORE).objectStore(STORE);
    for (const name of (await resultOf(store.getAllKeys())).map(String)) {
      if (name.includes(SET_ASIDE)) continue;
      const file = new Uint8Array(await resultOf(store.get(name)));
      files.set(name, file);
      places.set(name, { key: name, mark: markOf(file) });
    }
  } catch (error) {
    warnNotKept(error);
  }
  return files;
}

/** @param {(store: IDBObjectStore) => Promise<void>} write */
function change(write) {
  const transaction = database?.transaction(STORE, "readwrite");
  if (!transaction) return;
  transaction.onabort = () => warnNotKept(transaction.error);
  write(transaction.objectStore(STORE)).catch(() => transaction.error ?? transaction.abort());
}

/**
 * @param {string} name
 * @param {Uint8Array} file
 */
export function keepMap(name, file) {
  keepListener?.(name);
  const mark = markOf(file);
  change(async (store) => {
    const taken = (await resultOf(store.getAllKeys())).map((key) => String(key).toLowerCase());
    const place = places.get(name) ?? { key: name, mark: "" };
    const stored = await resultOf(store.get(place.key));
    const found = markOf(stored && new Uint8Array(stored));
    let { key } = place;
    if (found ? found !== place.mark && found !== mark : taken.includes(key.toLowerCase())) {
      const [suffix, why] = unreadable.has(key.toLowerCase())
        ? ["", `A map that cannot be read is called ${name}. This one`]
        : ["tab", `Another tab has changed ${name}. This tab's version`];
      for (let number = 2; taken.includes(key.toLowerCase()); number++)
        key = `${name.slice(0, LONGEST_STEM)}-${suffix}${number}`;
      notify(`${why} is kept as ${key}.`, "error");
    }
    await resultOf(store.put(file, key));
    places.set(name, { key, mark });
    if (key !== place.key && name === currentName) keepCurrentMap(name);
  });
}

/**
 * A newer Qek may read it, so it stays as it is, and no other map is kept under its name.
 * @param {string} name
 */
export function leaveAlone(name) {
  places.delete(name);
  unreadable.add(name.toLowerCase());
}

export function currentMap() {
  return recall(CURRENT_MAP_KEY);
}

/** @param {string} name */
export function keepCurrentMap(name) {
  currentName = name;
  remember(CURRENT_MAP_KEY, places.get(name)?.key ?? name);
}
