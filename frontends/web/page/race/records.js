// The recording of an entry on the board.

import { offlineWorker } from "../net/connection.js";
import { ask, hasType, reasonOf } from "../net/hosting.js";
import { askHost } from "../offline/questions.js";

/**
 * From the server. Fails with the reason.
 * @param {string} id
 */
export async function fetchRecord(id) {
  const answer = await ask(`records/${encodeURIComponent(id)}.qekr${location.search}`);
  if (!answer) throw new Error("the server cannot be reached");
  if (!hasType(answer, answer.ok ? "octet-stream" : "text/plain")) {
    throw new Error("there is no server here to keep that record");
  }
  if (!answer.ok) throw new Error(await reasonOf(answer));
  return new Uint8Array(await answer.arrayBuffer());
}

/**
 * From whichever host the player is on. Fails with the reason.
 * @param {string} id
 */
export async function recordingOf(id) {
  if (!offlineWorker()) return { content: await fetchRecord(id), recordId: id };
  return { content: (await askHost("recording_of_record", id)).content, recordId: undefined };
}
