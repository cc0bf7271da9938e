// Times and sentences, in words.

import { counted } from "./counted.js";

/** @type {[unit: string, seconds: number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];
/** So that a ban of an hour does not at once read as 59 minutes. */
const NEARLY = 0.99;

/** @param {number} seconds */
export function roughly(seconds) {
  const [unit, length] = UNITS.find((each) => seconds >= each[1] * NEARLY) ?? ["second", 1];
  return counted(Math.round(seconds / length), unit);
}

/** @param {number} seconds */
export const ago = (seconds) => (seconds < 60 ? "just now" : `${roughly(seconds)} ago`);

/** @param {string} text */
export const sentence = (text) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/([^.!?])$/, "$1.");
