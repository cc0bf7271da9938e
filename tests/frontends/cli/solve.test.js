// `qek solve`. Its first round of work is done however slow the machine is, and that is enough here.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { runQek, scratchFolder } from "../../support/server.js";

const cwd = scratchFolder();
const qek = (line) => runQek(line.split(" "), { cwd });
const write = (name, text) => fs.writeFileSync(path.join(cwd, name), text);
const read = (name) => fs.readFileSync(path.join(cwd, name), "utf8");

const UNFINISHED = `rules arena
spawn 512 16 960 0
start 480 16 928 544 80 992
checkpoint 480 16 700 544 80 764
`;
const COURSE = `${UNFINISHED}finish 480 16 400 544 80 464\n`;
write("unfinished.edits", UNFINISHED);
write("course.edits", COURSE);
write("sealed.edits", `${COURSE}build 0 16 500 1024 1024 532\n`);

test("the recording verifies, and finishes in the time that was printed", async () => {
  const { code, stdout, stderr } = await qek("solve course.edits -o run.qekr --seconds 0.1 --json");
  assert.equal(code, 0, stderr);
  const found = JSON.parse(stdout);
  assert.equal(found.finished, true);
  assert.ok(found.milliseconds < found.medals.gold);
  assert.equal((await qek("replay verify run.qekr")).code, 0);
  const ticks = (await qek("replay trace run.qekr")).stdout.trim().split("\n");
  const { run } = JSON.parse(ticks.at(-1)).state.players[0];
  assert.deepEqual([run.milliseconds, run.splits], [found.milliseconds, found.splits]);
});

test("the medal times are printed as lines that a map script takes", async () => {
  const { stdout } = await qek("solve course.edits -o run.qekr --seconds 0.1 --threads 1");
  assert.match(stdout, /^finished: true\nmilliseconds: \d+\n/);
  const rules = stdout.match(/rule \w+_time [\d.]+/g);
  assert.equal(rules.length, 3);
  write("medals.edits", COURSE + rules.join("\n"));
  assert.equal((await qek("map build medals.edits -o medals.cmap")).code, 0);
});

test("with no run, it names the stage, claims no more, and writes nothing", async () => {
  write("kept.qekr", "kept");
  const { code, stdout, stderr } = await qek(
    "solve sealed.edits -o kept.qekr --seconds 0.1 --json",
  );
  assert.equal(code, 1);
  const { finished, milliseconds, stage, stages } = JSON.parse(stdout);
  assert.deepEqual([finished, milliseconds, stage, stages], [false, null, 2, 2]);
  assert.match(stderr, /stage 2 of 2, from checkpoint 1 to the finish. There may still be one/);
  assert.equal(read("kept.qekr"), "kept");
});

// A search of the sealed course would outlast the test.
test("unusable arguments get a reason before the search begins", async () => {
  for (const [line, reason] of [
    ["sealed.edits -o missing/run.qekr --seconds 3600", /missing\/run.qekr/],
    ["sealed.edits -o . --seconds 3600", /folder|directory/],
    ["sealed.edits -o  --seconds 3600", /needs a name/],
    ["sealed.edits -o sealed.edits --seconds 3600", /overwrite/],
    ["sealed.edits -o run.qekr --seconds 0", /--seconds/],
    ["sealed.edits -o run.qekr --seconds nan", /--seconds/],
    ["sealed.edits -o run.qekr --threads 0", /--threads/],
    ["sealed.edits", /--output/],
    ["nowhere -o run.qekr", /nowhere/],
    ["unfinished.edits -o run.qekr", /has no finish/],
    ["duel -o run.qekr", /has no start and no finish/],
  ]) {
    const { code, stderr } = await qek(`solve ${line}`);
    assert.equal(code, 2, line);
    assert.match(stderr, reason);
  }
});
