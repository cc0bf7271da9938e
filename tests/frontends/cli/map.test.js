// `qek map build`, `import`, `info` and `script`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { smallOgz, smallVox } from "../../support/foreign_maps.js";
import { qek, runQek, scratchFolder, sourceFolder } from "../../support/server.js";

const TOWER = "build 0 16 0 32 80 32 3\nramp 32 16 0 96 48 32 -x 4\nspawn 16 80 16 90\nbots 1\n";

/** A folder with these files, and ways to run `qek map` in it. */
function workspace(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const read = (name) => fs.readFileSync(path.join(cwd, name));
  const attempt = (...args) => runQek(["map", ...args], { cwd });
  const run = async (...args) => {
    const { code, stdout, stderr } = await attempt(...args);
    assert.equal(code, 0, stderr);
    return stdout;
  };
  const info = async (file) => ({ ...JSON.parse(await run("info", file, "--json")), file: "" });
  const contents = () => fs.readdirSync(cwd).map((name) => [name, read(name)]);
  return { cwd, read, attempt, run, info, contents };
}

test("build writes a .cmap and its .cfg, which info reads together", async () => {
  const { run, read, info } = workspace({ "t.edits": `${TOWER}rule self_knockback 1.3` });
  await run("build", "t.edits", "-o", "t.cmap");
  assert.equal(String(read("t.cfg")), "rule self_knockback 1.3\nbots 1\nspawn 16 80 16 90\n");
  const facts = await info("t.cmap");
  assert.equal(facts.bytes, read("t.cmap").length);
  assert.equal(facts.solid_volume, 32 * 64 * 32 + (64 * 32 * 32) / 2);
  assert.deepEqual(facts.bounds, { min: [0, 16, 0], max: [96, 80, 32] });
  assert.deepEqual(facts.spawns, [{ position: [16, 80, 16], yaw: 90 }]);
  assert.deepEqual([facts.bots, facts.rules.self_knockback, facts.rules.gravity], [1, 1.3, 600]);
  assert.match(await run("info", "t.cmap"), /^solid volume +98304$/m);
});

test("build can change a map in place, and keeps its settings", async () => {
  const { run, info } = workspace({ "t.edits": TOWER, "cut.edits": "carve 32 0 0 99 99 99" });
  await run("build", "t.edits", "-o", "t.cmap");
  await run("build", "cut.edits", "--base", "t.cmap", "-o", "t.cmap");
  const facts = await info("t.cmap");
  assert.deepEqual([facts.solid_volume, facts.bots], [32 * 64 * 32, 1]);
});

test("a device as output is appended to, and gets no .cfg", async () => {
  const { run, read, cwd } = workspace({ "t.edits": TOWER, out: "kept" });
  await run("build", "t.edits", "-o", "t.cmap");
  const stdio = ["ignore", fs.openSync(path.join(cwd, "out"), "a"), "inherit"];
  const built = spawnSync(qek, ["map", "build", "t.edits", "-o", "/dev/fd/1"], { cwd, stdio });
  assert.equal(built.status, 0);
  assert.deepEqual(read("out"), Buffer.concat([Buffer.from("kept"), read("t.cmap")]));
});

test("script gives back each shipped map exactly", async () => {
  const { run, info } = workspace({});
  const scripts = fs.readdirSync(path.join(sourceFolder, "maps")).filter((f) => /\.edits$/.test(f));
  assert.ok(scripts.includes("default.edits"));
  for (const name of scripts.map((file) => path.parse(file).name)) {
    await run("script", name, "-o", "again.edits");
    await run("build", "again.edits", "-o", "again.qekmap");
    assert.deepEqual(await info("again.qekmap"), await info(name));
  }
});

test("bad input is explained, exits 2 and overwrites nothing", async () => {
  const { run, attempt, contents } = workspace({
    "t.edits": TOWER,
    "bad.edits": "bots 1\nbuild 0 0 0 8 8\n",
    "torn.cmap": "CMAP",
    "only.cfg": "# mine\nbots 3",
  });
  await run("build", "t.edits", "-o", "t.cmap");
  const before = contents();
  const cases = {
    "build bad.edits -o t.cmap": /bad\.edits: line 2: z1 is missing/,
    "build gone.edits -o t.cmap": /gone\.edits: No such file/,
    "build . -o t.cmap": /Is a directory/,
    "build t.cmap -o t.edits": /t\.cmap: not a map script: it is a map's world/,
    "build t.edits --base torn.cmap -o t.cmap": /torn\.cmap: the map is cut short/,
    "build t.edits -o ./t.edits": /would overwrite the script/,
    "build only.cfg -o only.cmap": /would overwrite the script/,
    "build t.edits -o gone/t.cmap": /cannot write gone\/t\.cmap: No such file/,
    "build t.edits -o gone/": /cannot write gone\//,
    "stl gone/ -o t.stl": /cannot read gone\//,
    "script torn.cmap -o t.edits": /cut short/,
    "script t.cmap -o t.cmap": /would overwrite the map/,
    "script t.cmap -o t.cfg": /would overwrite the map/,
    "info nope": /neither a file nor a shipped map \(default/,
  };
  for (const [line, message] of Object.entries(cases)) {
    const { code, stderr } = await attempt(...line.split(" "));
    assert.equal(code, 2, line);
    assert.match(stderr, message);
  }
  assert.deepEqual(contents(), before);
});

const original = (name) => path.join(sourceFolder, "../shared/data", `original-${name}`);
const skip = !fs.existsSync(original("default.cmap")) && "the original's files are absent";

test("the original's edits on the original's arena give the known bytes", { skip }, async () => {
  const { run, read } = workspace({});
  await run("build", original("edited.edits"), "--base", original("default.cmap"), "-o", "e.cmap");
  assert.equal(
    createHash("sha256").update(read("e.cmap")).digest("hex"),
    "cb2e54a0c906a3ac80afbb5d0af57a8bd270dc4ee25a2ccc1e3354fd803ef196",
  );
});

test("import writes a map, and reports what it read and left out", async () => {
  const { run, info } = workspace({ "hill.ogz": smallOgz(), "pyramid.vox": smallVox() });
  const report = JSON.parse(await run("import", "hill.ogz", "-o", "hill.cmap", "--json"));
  assert.deepEqual([report.spawns, report.teleports, report.pads, report.scale], [2, 1, 1, 0.5]);
  assert.match(report.warnings.join(), /1 map model left out/);
  const facts = await info("hill.cmap");
  assert.deepEqual([facts.title, facts.bytes], ["Hill by Ann", report.bytes]);

  const part = ["--scale", "0.5", "--box", "-5", "0", "0", "10", "20", "9"];
  const text = await run("import", "pyramid.vox", "-o", "p.qekmap", ...part);
  assert.match(text, /box +0 0 0 {2}10 20 3\n.*at scale 0.5\n.*1400 voxels outside the box/s);
});

test("an import that is refused names the cause and changes no file", async () => {
  const { attempt, contents } = workspace({
    "hill.ogz": smallOgz(),
    "hill.cfg": 'texture 0 "grass.jpg"',
    "old.ogz": smallOgz("", 28),
    "bomb.ogz": gzipSync(Buffer.alloc(129 << 20), { level: 1 }),
  });
  const before = contents();
  for (const [line, cause] of [
    ["old.ogz -o m.cmap", /old\.ogz: .*version 28/],
    ["bomb.ogz -o m.cmap", /inflates past the limit of 128 MiB/],
    ["hill.ogz -o hill.ogz", /overwrite the file to import/],
    ["hill.ogz -o hill.cmap", /hill\.cfg is not one of Qek's/],
    ["hill.ogz -o m.cmap --scale 2", /1, 0.5 or 0.25/],
    ["hill.ogz -o m.cmap --box 300 0 0 400 9 9", /outside the map/],
  ]) {
    const { code, stderr } = await attempt("import", ...line.split(" "));
    assert.equal(code, 2, line);
    assert.match(stderr, cause);
  }
  assert.deepEqual(contents(), before);
});
