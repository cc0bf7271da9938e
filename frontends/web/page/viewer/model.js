// What C++ says about the open recording: see frontends/web/viewer/messages.hpp.

import { viewer } from "../core.js";
import { formatClock } from "../widgets/dom.js";

/** @import { ViewerMessages } from "../bridge/types.js" */
/** @typedef {ViewerMessages["recording"]} Recording */
/** @typedef {ViewerMessages["moment"]} Moment */
/** @typedef {ViewerMessages["players"]["players"][number]} Player */

/** Meaningful only once a recording has been opened and drawn. */
export const shown = {
  name: "",
  /** The server was still writing it. */
  isUnfinished: false,
  content: new Uint8Array(),
  /** @type {string | undefined} If it is a record of the server's. */
  recordId: undefined,
  recording: /** @type {Recording} */ ({}),
  moment: /** @type {Moment} */ ({}),
  players: /** @type {Player[]} */ ([]),
};

viewer.on("recording", (recording) => (shown.recording = recording));
viewer.on("moment", (moment) => (shown.moment = moment));
viewer.on("players", ({ players }) => (shown.players = players));

/**
 * How far into the recording a tick is: a time, or in a time-lapse a count of edits.
 * @param {number} tick
 */
export function formatTick(tick) {
  const { firstTick, ticksPerSecond, isTimeLapse } = shown.recording;
  if (isTimeLapse) return String(tick - firstTick);
  return formatClock(Math.floor((tick - firstTick) / ticksPerSecond));
}
