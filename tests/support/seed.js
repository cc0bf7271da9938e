// Random numbers for tests, which QEK_SEED repeats.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";

/**
 * QEK_SEED, or `standard` if that is not set. The test's report names it.
 * @param {import("node:test").TestContext} t
 * @param {number} standard
 */
export function seedFor(t, standard = 1) {
  const text = process.env.QEK_SEED || String(standard);
  assert.match(text, /^\d+$/, `QEK_SEED is not a whole number: ${text}`);
  t.diagnostic(`to repeat this run, set QEK_SEED=${text}`);
  return BigInt(text);
}

/**
 * A function that is used like Math.random.
 * @param {bigint} seed
 */
export function randomFrom(seed) {
  let count = 0;
  return () => createHash("sha1").update(`${seed} ${count++}`).digest().readUInt32LE() / 2 ** 32;
}
