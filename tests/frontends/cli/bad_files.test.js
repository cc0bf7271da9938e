// Files that are too large, cut short or misnamed, with memory capped.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startOnPlain } from "../../server/e2e/fixtures.js";
import { EditorClient, request } from "../../support/editor_client.js";
import { NOISE_31_MIB, noiseMap } from "../../support/noise.js";
import { qek, scratchFolder, sourceFolder, startProgram } from "../../support/server.js";

const cwd = scratchFolder();
const put = (name, content) => fs.writeFileSync(path.join(cwd, name), content);
const read = (name) => fs.readFileSync(path.join(cwd, name), "utf8");
const recording = fs.readFileSync(path.join(sourceFolder, "tests/corpus/v1/map-duel.qekr"));

/** Runs qek with 64 MiB for its data, and gives all that it printed. */
async function run(line, expectedCode) {
  const program = startProgram(["prlimit", `--data=${64 << 20}`, qek, ...line.split(" ")], { cwd });
  assert.equal(await program.exited, expectedCode, program.stdout + program.stderr);
  return program.stdout + program.stderr;
}

test("a map file of 8 GiB is refused unread", async () => {
  for (const name of ["huge.cmap", "huge.qekmap", "huge.edits"]) {
    put(name, "CMAP");
    fs.truncateSync(path.join(cwd, name), 8 * 2 ** 30);
    assert.match(await run(`map info ${name}`, 2), /larger than/);
  }
});

test("running out of memory is exit 2 and a message", async () => {
  put("noise.cmap", noiseMap(NOISE_31_MIB));
  assert.match(await run("map info noise.cmap", 2), /out of memory/);
});

test("an STL larger than the memory is streamed", async () => {
  put("noise.cmap", noiseMap([192, 128, 192]));
  await run("map stl noise.cmap -o noise.stl", 0);
  assert.ok(fs.statSync(path.join(cwd, "noise.stl")).size > 100e6);
});

test("an empty or cut file is a skip in JUnit, and fails --strict", async () => {
  put("whole.qekr", recording);
  put("cut.qekr", recording.subarray(0, -100));
  put("empty.qekl", "");
  await run("replay verify whole.qekr cut.qekr empty.qekl --junit out.xml", 0);
  assert.match(read("out.xml"), /skipped="2"/);
  assert.equal(read("out.xml").match(/<skipped /g).length, 2);
  await run("replay verify --strict whole.qekr", 0);
  for (const name of ["cut.qekr", "empty.qekl"]) {
    assert.match(await run(`replay verify --strict ${name}`, 2), /empty or cut short/);
  }
});

test("a file under the wrong name is called what it is", async () => {
  put("really.cmap", recording);
  put("really.edits", recording);
  put("really.qekr", noiseMap([4, 4, 4]));
  assert.match(await run("map info really.cmap", 2), /it is a recording/);
  assert.match(await run("map build really.edits -o out.cmap", 2), /it is a recording/);
  assert.match(await run("replay verify really.qekr", 2), /it is a map's world/);
});

test("a buried spawn builds with a warning, and B.CFG goes with B.CMAP", async () => {
  put("b.edits", "build 0 16 0 64 64 64\nspawn 32 16 32\nbots 5");
  assert.match(await run("map build b.edits -o B.CMAP", 0), /warning: .* inside solid/);
  fs.renameSync(path.join(cwd, "B.cfg"), path.join(cwd, "B.CFG"));
  assert.equal(JSON.parse(await run("map info B.CMAP --json", 0)).bots, 5);
});

test("--without follows an author through renames", async () => {
  const server = await startOnPlain();
  const [vandal, builder] = [
    await EditorClient.join(server.wsUrl),
    await EditorClient.join(server.wsUrl),
  ];
  for (const [at, name] of ["Before", "Mallory", "After"].entries()) {
    await vandal.ask(`name ${name}`, /you are/);
    await vandal.edit(request.region(1, [at * 16, 16, 0], [at * 16 + 8, 24, 8]));
  }
  await builder.edit(request.region(1, [512, 16, 0], [520, 24, 8]));
  await server.stop();
  const [match] = fs.readdirSync(server.recordings);
  for (const file of [path.join(server.maps, "plain.qekl"), path.join(server.recordings, match)]) {
    const said = await run(`replay map ${file} --without Mallory -o mended.cmap`, 0);
    assert.match(said, /as 'After'[^]*as 'Before'[^]*kept: 1, left out: 3/);
  }
});
