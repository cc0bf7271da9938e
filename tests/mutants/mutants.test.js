// Running the mutants takes too long for CI. This keeps their list in step with the source.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listedMutants, mutated, parseMutants, readSource } from "./list.js";

test("every mutant still applies to the source", () => {
  const mutants = listedMutants();
  assert.ok(mutants.length >= 40);
  const stale = mutants.flatMap((mutant) => {
    try {
      mutated(mutant, readSource(mutant.file));
      return [];
    } catch (error) {
      return [String(error)];
    }
  });
  assert.deepEqual(stale, []);
});

test("a mutant applies only where its text occurs exactly once", () => {
  const [mutant] = parseMutants("[sim/a.cpp]\n\nless\n- a < b\n+ a <= b\n");
  assert.equal(mutated(mutant, "if (a < b)"), "if (a <= b)");
  assert.throws(() => mutated(mutant, "a > b"), /0 times/);
  assert.throws(() => mutated(mutant, "a < b || a < b"), /2 times/);
});

test("a list with a stray line or a repeated name is refused", () => {
  assert.throws(() => parseMutants("[sim/a.cpp]\n\n- a\n"), /line 3/);
  assert.throws(() => parseMutants("[sim/a.cpp]\n\none\n- a\n+ b\n\none\n"), /twice/);
});
