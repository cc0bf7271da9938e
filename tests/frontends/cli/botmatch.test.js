// `qek botmatch`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { runQek, scratchFolder } from "../../support/server.js";

const cwd = scratchFolder();
const contents = (name) => fs.readFileSync(path.join(cwd, name));

async function qek(line) {
  const { code, stdout, stderr } = await runQek(line.split(" "), { cwd });
  assert.equal(code, 0, stderr);
  return stdout;
}

const statesOf = async (line) =>
  (await qek(`replay trace ${line}`))
    .trim()
    .split("\n")
    .map((tick) => JSON.parse(tick).state);

test("a minute of 16 bots verifies, and costs at most 150 bytes a player-second", async () => {
  await qek("botmatch --bots 16 -o sixteen.qekr");
  const verdict = JSON.parse(await qek("replay verify sixteen.qekr --json"));
  assert.deepEqual([verdict.ok, verdict.complete, verdict.ticks], [true, true, 3600]);
  assert.ok(contents("sixteen.qekr").length <= 150 * 16 * 60);
});

test("the seed and the skill pick the match", async () => {
  const record = async (options) => {
    await qek(`botmatch --seconds 5 ${options} -o picked.qekr`);
    return contents("picked.qekr");
  };
  const first = await record("--seed 7");
  assert.deepEqual(await record("--seed 7"), first);
  assert.notDeepEqual(await record("--seed 8"), first);
  assert.notDeepEqual(await record("--seed 7 --skill hard"), first);
});

test("64 bots play on a map from a file", async () => {
  fs.writeFileSync(path.join(cwd, "my yard.edits"), "build 256 16 256 768 32 768 4\n");
  const args = ["botmatch", "--bots", "64", "--seconds", "5", "--map", "my yard.edits"];
  assert.equal((await runQek([...args, "-o", "crowd.qekr"], { cwd })).code, 0);
  const [state] = await statesOf("crowd.qekr --from 300");
  assert.equal(state.map_name, "my_yard");
  assert.equal(state.players.filter((player) => player.is_bot).length, 64);
  assert.ok(state.players.some((player) => player.frags > 0));
});

test("a recorded run finishes the rocket-jump course", async () => {
  await qek("botmatch --bots 1 --map ascent --seconds 30 -o course.qekr");
  await qek("replay verify course.qekr");
  const bodies = (await statesOf("course.qekr --from 2")).map((state) => state.players[0].body);
  assert.equal(bodies[0].position.y, 32);
  assert.ok(bodies.some((body) => body.on_ground && body.position.y === 832));
});

test("unusable arguments get a reason, and overwrite nothing", async () => {
  fs.writeFileSync(path.join(cwd, "kept.edits"), "bots 1\n");
  fs.writeFileSync(path.join(cwd, "bad.edits"), "build 1 2\n");
  await runQek(["map", "build", "kept.edits", "-o", "kept.cmap"], { cwd });
  for (const [line, reason] of [
    ["--bots 65 -o kept.edits", /1 to 64/],
    ["--seconds 0 -o kept.edits", /--seconds/],
    ["--skill godlike -o kept.edits", /easy, normal or hard/],
    ["--map nowhere -o kept.edits", /nowhere/],
    ["--map bad.edits -o kept.edits", /line 1/],
    ["--map kept.edits -o kept.edits", /overwrite/],
    ["--map kept.cmap -o kept.cfg", /overwrite/],
    ["-o missing/match.qekr", /missing\/match.qekr/],
    ["--bots 2", /--output/],
  ]) {
    const { code, stderr } = await runQek(["botmatch", ...line.split(" ")], { cwd });
    assert.equal(code, 2, line);
    assert.match(stderr, reason);
    assert.equal(String(contents("kept.edits")), "bots 1\n");
  }
});
