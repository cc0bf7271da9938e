// Each kind of JSON that release 1 prints, from both builds and for the same files. The JSON of
// `swarm` and of /recordings is checked beside their other tests.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratchFolder, startProgram } from "../support/server.js";
import { assertKeeps, assertSameJson } from "./answers.js";
import { fixture, output, release1Qek, release1Source, withBoth } from "./release1.js";

const corpus = (name) => path.join(release1Source, "tests/corpus/v1", name);
const scratch = (name) => path.join(scratchFolder(), name);
const editLog = corpus("edits.qekl");
const desynced = path.join(release1Source, "tests/frontends/web/desynced.qekr");
/** Between them they hold every kind of input, change and event. */
const VARIED = ["host-commands", "editors", "edits-in-mid-fight", "rounds"].map((name) =>
  corpus(`${name}.qekr`),
);

/** A copy of the edit log without its first edit, so that the next has the wrong hash. */
function logWithAGap() {
  const [FILE_HEADER_BYTES, BYTES_AROUND_A_BLOCK] = [12, 18];
  const bytes = fs.readFileSync(editLog);
  const after = (block) => block + BYTES_AROUND_A_BLOCK + bytes.readUInt32LE(block + 2);
  const edit = after(FILE_HEADER_BYTES);
  const file = scratch("gap.qekl");
  fs.writeFileSync(file, Buffer.concat([bytes.subarray(0, edit), bytes.subarray(after(edit))]));
  return file;
}

test("replay verify, of good, desynced and damaged files", async () => {
  await assertSameJson(["replay", "verify", corpus("")]);
  await assertSameJson(["replay", "verify", desynced, logWithAGap()], { code: 1 });
  await assertSameJson(["replay", "verify", desynced, "--against", release1Qek], { code: 1 });

  const damaged = scratch("damaged.qekr");
  const bytes = fs.readFileSync(VARIED[0]);
  bytes[bytes.length >> 1] ^= 1;
  fs.writeFileSync(damaged, bytes);
  await assertSameJson(["replay", "verify", damaged], { code: 2, mayVary: ["error"] });
});

test("release 1 can ask today's build for a second opinion", async () => {
  const [then, now] = await withBoth(async (other) => {
    const command = [release1Qek, "replay", "verify", desynced, "--against", other, "--json"];
    const program = startProgram(command);
    await program.exited;
    return JSON.parse(program.stdout);
  });
  assert.ok(then.against.tick > 0);
  assertKeeps(now, then, ["build"]);
});

test("replay info", async () => {
  for (const file of [...VARIED, editLog]) await assertSameJson(["replay", "info", file]);
});

test("replay trace", async () => {
  for (const file of VARIED) await assertSameJson(["replay", "trace", file]);
  await assertSameJson(["replay", "trace", VARIED[1], "--to", "120", "--player", "1", "--world"]);
});

test("replay diff, of recordings and of release 1's traces", async () => {
  await assertSameJson(["replay", "diff", VARIED[0], VARIED[0]]);
  await assertSameJson(["replay", "diff", VARIED[0], VARIED[1]], { code: 1 });

  const trace = scratch("trace.jsonl");
  fs.writeFileSync(trace, await output(release1Qek, "replay", "trace", VARIED[1], "--world"));
  await assertSameJson(["replay", "diff", trace, VARIED[1]]);
});

test("replay map", async () => {
  const [{ author }] = await assertSameJson(["replay", "map", editLog]);
  await assertSameJson(["replay", "map", VARIED[2]]);
  await assertSameJson(["replay", "map", editLog, "--without", author, "-o", scratch("m.qekmap")]);
});

test("replay cut", async () => {
  const range = ["--from", "100", "--to", "200", "-o", scratch("cut.qekr")];
  await assertSameJson(["replay", "cut", VARIED[0], ...range], { mayVary: ["bytes"] });
});

// Its values are those of the newest simulation, so only its fields are compared.
test("replay rerecord", async () => {
  const [then, now] = await withBoth(async (program) => {
    const run = startProgram([program, "replay", "rerecord", desynced, "--json"]);
    assert.equal(await run.exited, 1, run.stderr);
    return JSON.parse(run.stdout);
  });
  assertKeeps(now, then, Object.keys(then));
});

test("map info", async () => {
  await assertSameJson(["map", "info", fixture("tower.qekmap")]);
});
