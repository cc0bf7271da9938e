// The records set offline, in IndexedDB. Each has a key of its own, so tabs overwrite nothing.

import { notify } from "../widgets/notices.js";
import { openDatabase, resultOf } from "./database.js";

const STORE = "records";

/** @type {IDBDatabase | undefined} */
let database;

/** @returns {Promise<Uint8Array[]>} */
export async function readRecords() {
  try {
    // Not the maps' database: a new store there would need every other tab to be closed.
    database = await openDatabase("qek-records", STORE, () => (database = undefined));
    return await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
  } catch {
    // The player hears of it when there is a record to keep.
    return [];
  }
}

function warnNotKept() {
  notify("This browser is not keeping your records. Copy a link to those you want.", "error");
}

/**
 * @param {string} id
 * @param {Uint8Array} file empty to forget the record
 */
export function keepRecord(id, file) {
  const transaction = database?.transaction(STORE, "readwrite");
  if (!transaction) return warnNotKept();
  transaction.onabort = warnNotKept;
  if (file.length > 0) transaction.objectStore(STORE).put(file, id);
  else transaction.objectStore(STORE).delete(id);
}
