// Fetches the Web Worker that runs an offline game, and exports STL.

import * as core from "../core.js";
import * as files from "../files.js";
import { fetchOfThisBuild } from "../loading/same_build.js";

/** @import { FromWorker, ToWorker } from "./worker_messages.js" */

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
    worker.addEventListener("message", offerStl);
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

/**
 * @param {Uint8Array} cmap
 * @param {Worker} [worker] the offline game's, if there is one
 */
export async function exportStl(cmap, worker) {
  /** @type {ToWorker} */
  const request = { topic: "export_stl", cmap };
  try {
    (worker ?? (await fetchHost())).postMessage(request);
  } catch (error) {
    core.call("show_error", `the exporter could not be fetched (${error})`);
  }
}

/** @param {MessageEvent<FromWorker>} event */
function offerStl({ data }) {
  if (data.topic !== "stl") return;
  if (data.refusal) core.call("show_error", data.refusal);
  else files.offer({ name: "map.stl", content: data.content });
}
