// Files that release 1 wrote, opened by today's build.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { qek, scratchFolder } from "../support/server.js";
import { verifyBothWays } from "../support/verify.js";
import { assertSameJson } from "./answers.js";
import { fixture, output, release1Maps, release1Qek } from "./release1.js";

const scratch = (name) => path.join(scratchFolder(), name);

test("recordings from its server, from its page and from `replay cut` open whole", async () => {
  const cut = scratch("cut.qekr");
  await output(release1Qek, "replay", "cut", fixture("offline.qekr"), "--from", "100", "-o", cut);
  for (const file of [fixture("desync.qekr"), fixture("offline.qekr"), cut]) {
    await verifyBothWays(file);
    for (const command of ["verify", "info", "trace"]) {
      await assertSameJson(["replay", command, file]);
    }
  }
});

test("a desync report from its page tells the same story, alone and with the recording", async () => {
  const [report, recording] = [fixture("desync.qekd"), fixture("desync.qekr")];
  await assertSameJson(["replay", "diff", report], { code: 1 });
  const [found] = await assertSameJson(["replay", "diff", report, recording], { code: 1 });
  assert.ok(found.mispredictions.some(({ cause }) => cause === "map"));
});

/** Today's build makes a script of the file, from which release 1 must build the same download. */
async function assertOpensWhole(file, download) {
  await assertSameJson(["map", "info", file]);
  const [script, again] = [scratch("map.edits"), scratch("again.qekmap")];
  await output(qek, "map", "script", file, "-o", script);
  await output(release1Qek, "map", "build", script, "-o", again);
  assert.ok(fs.readFileSync(again).equals(fs.readFileSync(download)), `${file} came out changed`);
}

test("a download from its page opens whole", async () => {
  await assertOpensWhole(fixture("tower.qekmap"), fixture("tower.qekmap"));
});

for (const { name, script } of release1Maps) {
  test(`its map ${name} opens whole as a download, a .cmap with its .cfg and a script`, async () => {
    const [download, cmap] = [scratch(`${name}.qekmap`), scratch(`${name}.cmap`)];
    await output(release1Qek, "map", "build", script, "-o", download);
    await output(release1Qek, "map", "build", script, "-o", cmap);
    for (const file of [download, cmap, script]) await assertOpensWhole(file, download);
  });
}
