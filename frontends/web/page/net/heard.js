// The latest of some messages, for scripts that are fetched after they came.

import * as core from "../core.js";
import { hasOpenSocket, onStatus } from "./status.js";

/** @typedef {Pick<import("../bridge/types.js").GameMessages, "standing" | "people" | "vote" | "blame">} Messages */

/** @type {(keyof Messages)[]} */
const TOPICS = ["standing", "people", "vote", "blame"];

/** @type {Partial<Messages>} Each holds only while its connection lasts. */
export const heard = {};
/** @type {[topic: keyof Messages, listener: (message: any) => void][]} */
const listeners = [];

/**
 * Calls the listener now, with each new message, and with nothing when the connection ends.
 * @template {keyof Messages} Topic
 * @param {Topic} topic
 * @param {(message: Messages[Topic] | undefined) => void} listener
 */
export function follow(topic, listener) {
  listeners.push([topic, listener]);
  listener(heard[topic]);
}

/** @type {<Topic extends keyof Messages>(topic: Topic, message?: Messages[Topic]) => void} */
function hear(topic, message) {
  heard[topic] = message;
  for (const [wanted, listener] of listeners) if (wanted === topic) listener(message);
}

for (const topic of TOPICS) core.on(topic, (message) => hear(topic, message));
onStatus(() => {
  if (!hasOpenSocket()) for (const topic of TOPICS) hear(topic);
});
