// Release 1 as the other build of `--against`, which cannot list the operations in a tick.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { buildFolder, sourceFolder, startProgram } from "../support/server.js";
import { release1Qek } from "./release1.js";

test("--against release 1 names the tick and the field, and says why it has no line", async () => {
  const planted = path.join(buildFolder, "tests/qek-planted");
  const recording = path.join(sourceFolder, "tests/corpus/v1-rough/slide-rounding.qekr");
  const program = startProgram([planted, "replay", "verify", recording, "--against", release1Qek]);
  assert.deepEqual([await program.exited, program.stderr], [1, ""]);
  assert.match(program.stdout, /the two builds differ:\n.*\n {2}player \d+ +body\.position/);
  assert.match(program.stdout, /too old to list its operations/);
});
