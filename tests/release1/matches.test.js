// Long matches that no one has seen before. They notice a change of rounding that needs minutes of
// play to show, and that the corpus may therefore miss.

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import path from "node:path";
import { test } from "node:test";
import { seedFor } from "../support/seed.js";
import { buildFolder, qek, scratchFolder, startProgram } from "../support/server.js";
import { assertKeeps, jsonLines } from "./answers.js";
import { output, release1Maps, release1Qek } from "./release1.js";

const SECONDS = 600;
const LINE_UPS = [
  ["--bots", "4", "--skill", "easy"],
  ["--bots", "8", "--skill", "normal"],
  ["--bots", "16", "--skill", "hard"],
];

test("today's build verifies fresh matches that release 1 records", async (t) => {
  const seed = seedFor(t, randomInt(2 ** 32));
  const folder = scratchFolder();
  for (const { name } of release1Maps) {
    const record = (lineUp) => {
      const file = path.join(folder, `${name}-${lineUp[1]}-bots-seed-${seed}.qekr`);
      const match = ["--map", name, "--seconds", `${SECONDS}`, "--seed", `${seed}`, ...lineUp];
      return output(release1Qek, "botmatch", ...match, "-o", file);
    };
    await Promise.all(LINE_UPS.map(record));
  }
  const then = jsonLines(await output(release1Qek, "replay", "verify", folder, "--json"));
  assert.deepEqual(
    then.map(({ ticks, complete }) => ({ ticks, complete })),
    Array(release1Maps.length * LINE_UPS.length).fill({ ticks: SECONDS * 60, complete: true }),
  );

  const verifiers = {
    natively: [qek, "replay", "verify"],
    "in WebAssembly": [process.execPath, path.join(buildFolder, "qek-verify.js")],
  };
  for (const [way, verifier] of Object.entries(verifiers)) {
    await t.test(way, async () => {
      const program = startProgram([...verifier, folder, "--json"]);
      const code = await program.exited;
      const now = jsonLines(program.stdout);
      const bad = now.filter(({ ok }) => !ok);
      const lines = bad.map(
        (each) => `${path.basename(each.file)}: ${each.error ?? `tick ${each.first_bad_tick}`}`,
      );
      assert.ok(code === 0, [`QEK_SEED=${seed} fails:`, ...lines, program.stderr].join("\n"));
      assertKeeps(now, then);
    });
  }
});
