// A saved course, for someone who may not load it on the server. Its best record holds its map, and
// anyone may fetch that.

import { ask, hasType } from "../net/hosting.js";
import { askOfflineHost } from "../offline/questions.js";
import { playCopy } from "../offline/visit.js";
import { notify } from "../widgets/notices.js";
import { fetchRecord } from "./records.js";

/** @param {string} name */
async function fetchCourse(name) {
  const answer = await ask(`records/${name}${location.search}`);
  if (!answer?.ok || !hasType(answer, "json")) throw new Error("its records cannot be fetched");
  /** @type {{ recording: string }[]} */
  const [best] = await answer.json();
  const id = best && /(\w+)\.qekr/.exec(best.recording)?.[1];
  if (!id) throw new Error("it has no record yet, so only an admin or a vote can load it");
  const link = await askOfflineHost("link_to_recording", await fetchRecord(id));
  return { name, file: (await askOfflineHost("open_link", link.content, false)).content };
}

/** @param {string} name */
export function playSavedCourse(name) {
  return fetchCourse(name).then(playCopy, ({ message }) => {
    notify(`You cannot race ${name}: ${message}.`, "error");
  });
}
