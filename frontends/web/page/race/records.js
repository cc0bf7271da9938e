// The recording of an entry on the board, to watch or to link to.

import { copyRunLink } from "../links/share.js";
import { ask, hasType, reasonOf } from "../net/hosting.js";
import { offlineWorker } from "../offline/current_game.js";
import { askOfflineHost } from "../offline/questions.js";
import { watch } from "../viewer/viewer.js";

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
async function recordingOf(id) {
  if (!offlineWorker()) return { content: await fetchRecord(id), recordId: id };
  return {
    content: (await askOfflineHost("recording_of_record", id)).content,
    recordId: undefined,
  };
}

/**
 * @param {string} map its name
 * @param {string} id
 * @param {string} [besideId] of another record, to run beside it
 */
export async function watchRecord(map, id, besideId) {
  const [record, rival] = await Promise.all([
    recordingOf(id),
    besideId === undefined ? undefined : recordingOf(besideId),
  ]);
  await watch(`${map}.qekr`, record.content, { recordId: record.recordId, beside: rival?.content });
}

/**
 * @param {string} map its name
 * @param {string} id
 */
export async function linkToRecord(map, id) {
  const { content, recordId } = await recordingOf(id);
  const file = { name: `${map}.qekr`, content };
  await copyRunLink(askOfflineHost("link_to_recording", content), file, recordId);
}
