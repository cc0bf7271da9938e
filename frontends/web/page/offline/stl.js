// Has the offline host's program export a world as STL, and offers the file.

import * as core from "../core.js";
import * as files from "../files.js";
import { offlineWorker } from "./current_game.js";
import { fetchHost } from "./workers.js";

/** @import { FromWorker, ToWorker } from "./worker_messages.js" */

/** @param {MessageEvent<FromWorker>} event */
function offerStl({ data }) {
  if (data.topic !== "stl") return;
  if (data.refusal) core.call("show_error", data.refusal);
  else files.offer({ name: "map.stl", content: data.content });
}

/** @param {Uint8Array} cmap */
export async function exportStl(cmap) {
  /** @type {ToWorker} */
  const request = { topic: "export_stl", cmap };
  try {
    const worker = offlineWorker() ?? (await fetchHost());
    worker.addEventListener("message", offerStl);
    worker.postMessage(request);
  } catch (error) {
    core.call("show_error", `the exporter could not be fetched (${error})`);
  }
}
