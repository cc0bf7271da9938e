// Compares today's answers with release 1's. Today's may say more, but nothing different.

import assert from "node:assert/strict";
import { qek, startProgram } from "../support/server.js";
import { release1Qek } from "./release1.js";

const kindOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/**
 * Fails unless `now` has every field of `then`, with the same value. A field whose name is in
 * `mayVary` need only have the same type.
 * @param {any} now
 * @param {any} then
 * @param {string[]} mayVary
 */
export function assertKeeps(now, then, mayVary = [], where = "answer") {
  assert.ok(now !== undefined, `${where} is gone`);
  assert.equal(kindOf(now), kindOf(then), `${where} has another type`);
  if (mayVary.includes(where.slice(where.lastIndexOf(".") + 1))) return;
  if (then === null || typeof then !== "object") {
    return assert.equal(now, then, `${where} is ${now}, and was ${then}`);
  }
  if (Array.isArray(then)) assert.equal(now.length, then.length, `${where} has another length`);
  for (const key of Object.keys(then)) assertKeeps(now[key], then[key], mayVary, `${where}.${key}`);
}

/** @param {string} text */
export const jsonLines = (text) =>
  text
    .split("\n")
    .filter((line) => line !== "")
    .map((line) => JSON.parse(line));

/**
 * Runs both builds with `--json`, and fails unless each exits with `code` and today's answer keeps
 * release 1's. Gives release 1's lines.
 * @param {string[]} args
 * @param {{code?: number, mayVary?: string[]}} options
 */
export async function assertSameJson(args, { code = 0, mayVary = [] } = {}) {
  const ask = async (build) => {
    const program = startProgram([build, ...args, "--json"]);
    const exit = await program.exited;
    assert.equal(exit, code, `${build} ${args.join(" ")} gave ${exit}\n${program.stderr}`);
    return jsonLines(program.stdout);
  };
  // In turn, since both may write the same file.
  const [then, now] = [await ask(release1Qek), await ask(qek)];
  assert.ok(then.length > 0, `release 1 printed nothing for ${args.join(" ")}`);
  assertKeeps(now, then, mayVary, `\`${args.join(" ")}\` lines`);
  return then;
}
