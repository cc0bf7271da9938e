// Asks the host's program what the game's leaves out: see frontends/web/offline/questions.hpp.

import { offlineWorker } from "./current_game.js";
import { fetchHost } from "./workers.js";

/** @import { HostCalls, HostMessages } from "../bridge/types.js" */
/** @import { FromWorker } from "./worker_messages.js" */
/** @typedef {HostMessages["answer"]} Answer */

/** @type {WeakMap<Worker, ((answer: Answer) => void)[]>} A worker answers in the order it is asked. */
const waiting = new WeakMap();

/** @param {Worker} worker */
function queueOf(worker) {
  const queue = waiting.get(worker) ?? [];
  if (waiting.has(worker)) return queue;
  waiting.set(worker, queue);
  worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.topic === "answer") queue.shift()?.(data);
  });
  worker.addEventListener("error", ({ message }) => {
    const refusal = `the host crashed: ${message}`;
    for (const hear of queue.splice(0)) hear({ text: "", content: new Uint8Array(), refusal });
  });
  return queue;
}

/**
 * Fails with the reason if the question is refused.
 * @template {keyof HostCalls} Name
 * @param {Worker} worker
 * @param {Name} name
 * @param {Parameters<HostCalls[Name]>} args
 */
export async function askWorker(worker, name, ...args) {
  worker.postMessage({ topic: "question", name, args });
  /** @type {Answer} */
  const answer = await new Promise((resolve) => queueOf(worker).push(resolve));
  if (answer.refusal) throw new Error(answer.refusal);
  return answer;
}

/**
 * Asks the offline game's worker, or else a spare one.
 * @template {keyof HostCalls} Name
 * @param {Name} name
 * @param {Parameters<HostCalls[Name]>} args
 */
export async function askOfflineHost(name, ...args) {
  return askWorker(offlineWorker() ?? (await fetchHost()), name, ...args);
}
