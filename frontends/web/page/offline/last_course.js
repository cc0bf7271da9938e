// The course that the player was on when they left the server or lost it, to go on with offline.

import * as core from "../core.js";
import { exportedMap } from "../net/exported_map.js";

let isCourse = false;
/** @type {ReturnType<typeof exportedMap> | undefined} */
export let lastCourse;

/** Call it while the connection still has its map. */
export function noteCourse() {
  if (core.call("is_ready")) lastCourse = isCourse ? exportedMap() : undefined;
}

export function forgetCourse() {
  lastCourse = undefined;
}

core.on("run", (run) => (isCourse = run.isCourse));
