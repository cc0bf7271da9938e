// What C++ says about the open recording: see viewer_view.cpp.

import * as core from "../core.js";
import { formatClock } from "../dom.js";

/** @typedef {{ kind: "kill" | "edit" | "load", tick: number, player: number, victim: number }} Mark */
/**
 * @typedef {object} Recording
 * @property {number} firstTick
 * @property {number} lastTick
 * @property {number} ticksPerSecond
 * @property {boolean} isTimeLapse
 * @property {boolean} isComplete
 * @property {string} damage
 * @property {number[]} speeds
 * @property {Mark[]} marks
 */
/**
 * @typedef {object} Moment
 * @property {number} tick
 * @property {string} map
 * @property {boolean} isPlaying
 * @property {number} speed
 * @property {boolean} isInSync
 * @property {number} [firstBadTick]
 * @property {"overview" | "eyes" | "free"} mode
 * @property {number} followed
 * @property {number[]} camera The eye, then yaw and pitch in 65,536ths of a turn.
 * @property {{ health: number, speed: number, held: string[] }} [player] The followed one.
 */
/**
 * @typedef {import("../dom.js").Person &
 *   { id: number, frags: number, deaths: number, isAlive: boolean }} Player
 */

/** Meaningful only once a recording has been opened and drawn. */
export const shown = {
  name: "",
  recording: /** @type {Recording} */ ({}),
  moment: /** @type {Moment} */ ({}),
  players: /** @type {Player[]} */ ([]),
};

core.on("recording", (recording) => (shown.recording = recording));
core.on("viewer_moment", (moment) => (shown.moment = moment));
core.on("viewer_players", (players) => (shown.players = players));

/**
 * How far into the recording a tick is: a time, or in a time-lapse a count of edits.
 * @param {number} tick
 */
export function formatTick(tick) {
  const { firstTick, ticksPerSecond, isTimeLapse } = shown.recording;
  if (isTimeLapse) return String(tick - firstTick);
  return formatClock(Math.floor((tick - firstTick) / ticksPerSecond));
}
