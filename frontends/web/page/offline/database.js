// IndexedDB, with promises.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} name
 * @param {string} store its only one
 * @param {() => void} onClosed after which it takes no transaction
 */
export async function openDatabase(name, store, onClosed) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  const database = await resultOf(opening);
  // Or a newer Qek, in another tab, would wait for ever to upgrade it.
  database.onversionchange = () => {
    database.close();
    onClosed();
  };
  return database;
}
