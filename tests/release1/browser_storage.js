// A site's localStorage and IndexedDB as JSON. Both functions run in the page.

/**
 * @typedef {object} Storage
 * @property {Record<string, string>} local
 * @property {{name: string, version: number, stores: Record<string, Record<string, string>>}[]}
 *   databases their values are Uint8Arrays, in base 64
 */

/** @returns {Promise<Storage>} */
export async function readStorage() {
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const stores = {};
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      stores[storeName] = {};
      for (const key of await result(store.getAllKeys())) {
        const value = await result(store.get(key));
        if (!(value instanceof Uint8Array)) throw new Error(`${key} is not a Uint8Array`);
        stores[storeName][key] = btoa(String.fromCharCode(...value));
      }
    }
    database.close();
    databases.push({ name, version, stores });
  }
  return { local: { ...localStorage }, databases };
}

/** @param {Storage} storage */
export async function writeStorage({ local, databases }) {
  Object.assign(localStorage, local);
  for (const { name, version, stores } of databases) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [storeName, values] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(storeName);
        for (const [key, base64] of Object.entries(values)) {
          store.put(
            Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
            key,
          );
        }
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }
}
