// Fetches the Web Worker that runs an offline game.

import { fetchOfThisBuild } from "../loading/same_build.js";

/** @import { FromWorker } from "./worker_messages.js" */

/** @type {Promise<Worker> | undefined} A worker that has yet to be given a game. */
let spare;

/** Fetches the host, unless that has been done. After a failure it tries afresh. */
export function fetchHost() {
  spare ??= loadWorker().catch((error) => {
    spare = undefined;
    throw error;
  });
  return spare;
}

/**
 * A new worker, with the host loaded and no game.
 * @returns {Promise<Worker>}
 */
export async function loadWorker() {
  await fetchOfThisBuild("host.js");
  return new Promise((resolve, reject) => {
    const worker = new Worker("host.js");
    /** @param {string} reason */
    const fail = (reason) => {
      worker.terminate();
      reject(new Error(reason));
    };
    worker.onerror = () => fail("host.js did not load");
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) =>
      data.topic === "failed" ? fail(data.reason) : resolve(worker);
  });
}

/** The fetched worker, for a game of its own. */
export async function takeHost() {
  const worker = await fetchHost();
  spare = undefined;
  return worker;
}
