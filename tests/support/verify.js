import assert from "node:assert/strict";
import path from "node:path";
import { buildFolder, qek, startProgram } from "./server.js";

/** Fails unless a recording verifies whole, with the same result natively and in WebAssembly. */
export async function verifyBothWays(recording) {
  const verifiers = [
    [qek, "replay", "verify"],
    [process.execPath, path.join(buildFolder, "qek-verify.js")],
  ];
  const verdicts = [];
  for (const verifier of verifiers) {
    const program = startProgram([...verifier, recording, "--json"]);
    assert.equal(await program.exited, 0, program.stdout + program.stderr);
    const { ok, complete, ticks, final_hash } = JSON.parse(program.stdout);
    assert.ok(ok && complete && ticks > 0 && final_hash, program.stdout);
    verdicts.push({ ticks, final_hash });
  }
  assert.deepEqual(verdicts[0], verdicts[1]);
}
