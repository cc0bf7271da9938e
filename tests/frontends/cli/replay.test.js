// `qek replay`, and qek-verify.js beside it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import {
  buildFolder,
  qek,
  runQek,
  scratchFolder,
  sourceFolder,
  startProgram,
} from "../../support/server.js";

const verifierJs = path.join(buildFolder, "qek-verify.js");
const VERIFIERS = { native: [qek, "replay", "verify"], wasm: [process.execPath, verifierJs] };
const version = /simulation (\d+)/.exec((await runQek(["--version"])).stdout)[1];
const corpus = path.join(sourceFolder, `tests/corpus/v${version}`);
const good = fs.readFileSync(path.join(corpus, "edits-in-mid-fight.qekr"));
const TICKS = 1500;
const WORLD_BLOCK = 1;

const cwd = scratchFolder();
const put = (name, content) => (fs.writeFileSync(path.join(cwd, name), content), name);
put("good.qekr", good);

async function run(command, expectedCode) {
  const program = startProgram(command, { cwd });
  assert.equal(await program.exited, expectedCode, program.stdout + program.stderr);
  return program.stdout + program.stderr;
}
const replay = (line, code = 0) => run([qek, "replay", ...line.split(" ")], code);
const objects = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const traceOf = (tick) => replay(`trace good.qekr --from ${tick} --to ${tick}`).then(JSON.parse);

const floatBytes = (value) => Buffer.from(new Float32Array([value]).buffer);
const offsetBytes = (value) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer);

/** With its CRC-32 after it, taken from a gzip trailer. */
const sealed = (bytes) => Buffer.concat([bytes, zlib.gzipSync(bytes).subarray(-8, -4)]);

/** The recording with some bytes of its payloads replaced, going only by docs/recordings.md. */
function forged(file, found, replacement) {
  const parts = [file.subarray(0, 12)];
  const changes = [[found, replacement]];
  for (let at = 12; at < file.length; at += 18 + file.readUInt32LE(at + 2)) {
    const stored = file.subarray(at + 14, at + 14 + file.readUInt32LE(at + 2));
    const payload = file[at + 1] === 1 ? zlib.inflateSync(stored) : Buffer.from(stored);
    if (file[at] === WORLD_BLOCK) {
      changes[1] = [offsetBytes(at), offsetBytes(Buffer.concat(parts).length)];
    } else {
      for (const [from, to] of changes) {
        if (payload.includes(from)) to.copy(payload, payload.indexOf(from));
      }
    }
    const header = Buffer.from([file[at], 0, ...Array(8)]);
    for (const offset of [2, 6]) header.writeUInt32LE(payload.length, offset);
    parts.push(sealed(header), sealed(payload));
  }
  return Buffer.concat(parts);
}

/** As a build would record it that goes wrong at tick 590, and has player 1 too far east at 600. */
async function putDesynced() {
  const hash = Buffer.from((await traceOf(590)).hash.slice(8), "hex").reverse();
  const { x, y } = (await traceOf(600)).state.players[0].body.position;
  const position = Buffer.concat([floatBytes(x), floatBytes(y)]);
  return put("bad.qekr", forged(forged(good, hash, Buffer.alloc(4)), position, floatBytes(777)));
}
const desynced = await putDesynced();

for (const [name, verify] of Object.entries(VERIFIERS)) {
  test(`${name}: verify takes a folder, and gives each file's outcome as JSON and JUnit`, async () => {
    const folder = `${name} <&'>`;
    fs.mkdirSync(path.join(cwd, folder, "inner"), { recursive: true });
    const flipped = Buffer.from(good);
    flipped[9000] ^= 0x40;
    put(`${folder}/a.qekr`, good);
    put(`${folder}/b.qekr`, good.subarray(0, -1));
    put(`${folder}/c.qekr`, flipped);
    put(`${folder}/notes.txt`, "not a recording");
    fs.copyFileSync(path.join(cwd, desynced), path.join(cwd, folder, "inner/d.qekr"));

    const [whole, cut, damaged, bad, ...others] = objects(
      await run([...verify, folder, "--json", "--junit", `${name}.xml`], 2),
    );
    const { hash } = await traceOf(TICKS);
    const file = `${folder}/a.qekr`;
    assert.deepEqual(whole, { file, ok: true, complete: true, ticks: TICKS, final_hash: hash });
    assert.deepEqual([cut.ok, cut.complete, cut.ticks], [true, false, TICKS - 60]);
    assert.deepEqual([damaged.ok, damaged.first_bad_tick], [false, undefined]);
    assert.match(damaged.error, /^damaged at byte 9000:/);
    assert.deepEqual([bad.ok, bad.first_bad_tick, bad.keyframe_tick], [false, 590, 600]);
    assert.deepEqual(others, []);

    const xml = fs.readFileSync(path.join(cwd, `${name}.xml`), "utf8");
    assert.match(xml, /tests="4" failures="1" errors="1"/);
    assert.ok(xml.includes(`name="${name} &#60;&#38;'&#62;/a.qekr"`));
  });

  test(`${name}: a mismatch shows its tick, its inputs and the fields that differ`, async () => {
    const text = await run([...verify, desynced], 1);
    assert.match(text, /first bad tick 590\n/);
    assert.match(text, /has all 5\):\n {2}act player=1 command=.* buttons="[a-z+]+"\)\nIts events/);
    assert.match(text, /player 1 +body\.position\.x +777\.0 \(0x44424000\)/);
  });

  test(`${name}: bad arguments and unusable files exit with 2`, async () => {
    assert.match(await run([...verify, "absent.qekr"], 2), /absent\.qekr.*No such file/);
    assert.match(await run([...verify, put("text.qekr", "hello")], 2), /not a Qek recording/);
    assert.match(await run([...verify, "--nonsense", "good.qekr"], 2), /--nonsense/);
    assert.match(await run([...verify, "--junit", "good.qekr", desynced], 2), /XML/);
    assert.match(await run([...verify, "good.qekr", "--against", "true"], 2), /no verdict/);
    assert.match(await run([...verify, "--help"], 0), /--against/);
  });
}

test("--against runs either build from the other", async () => {
  assert.match(await run([...VERIFIERS.wasm, "good.qekr", "--against", qek], 0), /verifies it/);
  const text = await run([...VERIFIERS.native, desynced, "--against", verifierJs], 1);
  assert.match(text, /At tick 590, the two builds agree/);
});

test("--against names the field in which the other build differs at the bad tick", async () => {
  const otherBuild = put(
    "other qek",
    `#!/bin/sh
    [ "$2" = verify ] && exec echo '{"ok":false,"first_bad_tick":321}'
    '${qek}' "$@" | sed 's/"deaths":[0-9]*/"deaths":99/'`,
  );
  fs.chmodSync(path.join(cwd, otherBuild), 0o755);
  const verify = [...VERIFIERS.native, "good.qekr", "--json", "--against", otherBuild];
  const { ok, against } = JSON.parse(await run(verify, 1));
  assert.deepEqual([ok, against.tick], [false, 321]);
  assert.deepEqual(
    against.differences.map(({ entity, field, right }) => [entity, field, right.value]),
    [["player 1", "deaths", "99"]],
  );
});

test("the native and WebAssembly traces are the same text, and agree with the recording", async () => {
  const range = ["good.qekr", "--from", "550", "--to", "650", "--world"];
  const native = await run([qek, "replay", "trace", ...range], 0);
  assert.ok((await run([...VERIFIERS.wasm, "trace", ...range], 0)) === native);
  assert.equal(objects(native).length, 101);
  assert.match(await replay(`diff good.qekr ${put("a.jsonl", native)}`), /550 to 650/);
});

test("a trace of one player holds only what concerns them, and can still be compared", async () => {
  const text = await replay("trace good.qekr --player 2 --to 200");
  for (const { state, inputs } of objects(text).slice(1)) {
    assert.deepEqual(
      state.players.map(({ id }) => id),
      [2],
    );
    assert.ok(inputs.every((input) => (input.player ?? input.author) === 2));
  }
  await replay(`diff ${put("two.jsonl", text)} good.qekr`);
});

test("diff names the tick, entity, field and bits in an edited trace, and what diverged", async () => {
  const text = await replay("trace good.qekr --from 100 --to 110");
  const diffWith = async (pattern, replacement) => {
    const lines = text
      .split("\n")
      .map((line, n) => (n === 5 ? line.replace(pattern, replacement) : line));
    return JSON.parse(await replay(`diff good.qekr ${put("b.jsonl", lines.join("\n"))} --json`, 1));
  };
  const state = await diffWith(/"velocity":\{"x":[^,]*/, '"velocity":{"x":0.1');
  assert.deepEqual([state.tick, state.cause, state.differences.length], [105, "simulation", 1]);
  const { entity, field, right } = state.differences[0];
  assert.deepEqual([entity, field], ["player 1", "body.velocity.x"]);
  assert.deepEqual(right, { value: "0.1", bits: "0x3dcccccd" });

  const input = await diffWith(/"buttons":\d+/, '"buttons":9999');
  assert.deepEqual([input.tick, input.cause], [105, "inputs"]);
  assert.equal(input.input_differences[0].field, "command.buttons");

  assert.match(await replay(`diff good.qekr ${put("c.jsonl", text + "{")}`, 2), /line 12 /);
});

test("diff gives the box in which a trace's world differs", async () => {
  const [before, after] = await Promise.all(
    [29, 30].map((tick) => replay(`trace good.qekr --world --from ${tick} --to ${tick}`)),
  );
  const early = put("early.jsonl", after.replace('"tick":30', '"tick":29'));
  const found = JSON.parse(await replay(`diff ${put("d.jsonl", before)} ${early} --json`, 1));
  const { box } = found.differences.find(({ field }) => field === "world");
  const built = JSON.parse(after).inputs.find(({ type }) => type === "change_map").change.box;
  for (const axis of "xyz") {
    assert.ok(box.min[axis] < built.max[axis] && box.max[axis] > built.min[axis]);
    assert.ok(box.max[axis] - box.min[axis] <= 64);
  }
});

test("info tells of the map, rules, length, players, kills, edits and build", async () => {
  const info = JSON.parse(await replay("info good.qekr --json"));
  const { state } = await traceOf(TICKS);
  assert.deepEqual([info.map, info.ticks, info.edits], ["default", TICKS, 50]);
  assert.deepEqual(info.maps[0].rules, state.map.rules);
  assert.deepEqual(
    info.players.map(({ name, score, deaths }) => [name, score, deaths]),
    state.players.map(({ name, frags, deaths }) => [name, frags, deaths]),
  );
  assert.equal(
    info.kills.length,
    info.players.reduce((sum, { deaths }) => sum + deaths, 0),
  );
  assert.match(await replay("info good.qekr"), /0:25\.00[^]*written by +qek [^]*5 players/);
});

test("cut writes a small recording that verifies, and never over its input", async () => {
  await replay("cut good.qekr --from 700 --to 760 -o part.qekr");
  const { ticks, final_hash } = JSON.parse(await replay("verify part.qekr --json"));
  assert.deepEqual([ticks, final_hash], [60, (await traceOf(760)).hash]);
  assert.match(await replay("cut good.qekr --to 5 -o ./good.qekr", 2), /would replace/);
  assert.match(await replay("cut good.qekr --from 9999 -o none.qekr", 2), /ends at 1500/);
  assert.deepEqual(fs.readFileSync(path.join(cwd, "good.qekr")), good);
});

test("rerecord says what moved, and writes a recording that verifies", async () => {
  assert.match(await replay("rerecord good.qekr"), /Nothing moved/);
  assert.match(await replay(`rerecord ${desynced} -o again.qekr`, 1), /first moves at tick 590/);
  await replay("verify again.qekr");
  assert.match(
    await replay(`diff ${desynced} again.qekr`, 1),
    /tick 590\. The simulation diverged/,
  );
});

test("rerecord takes folders, goes on past a bad file, and replaces nothing", async () => {
  fs.mkdirSync(path.join(cwd, "old/inner"), { recursive: true });
  put("old/a.qekr", good);
  put("old/edits.qekl", "not for rerecord");
  assert.match(
    await replay("rerecord old"),
    /^old\/a\.qekr: Nothing moved.*\n0 of 1 recording moved/,
  );
  fs.copyFileSync(path.join(cwd, desynced), path.join(cwd, "old/inner/c.qekr"));
  assert.match(await replay("rerecord old good.qekr", 1), /1 of 3 recordings moved\n$/);

  put("old/b.qekr", "hello");
  const [same, damaged, moved] = objects(await replay("rerecord old -o new --json", 2));
  assert.deepEqual([same.first_moved_tick, moved.first_moved_tick], [null, 590]);
  assert.match(damaged.error, /not a Qek recording/);
  assert.deepEqual(
    objects(await replay("verify new --json")).map(({ file }) => file),
    ["new/a.qekr", "new/inner/c.qekr"],
  );

  assert.match(await replay("rerecord old -o old", 2), /old\/a\.qekr exists/);
  assert.match(await replay("rerecord old new -o both", 2), /both be written to both\/a\.qekr/);
  assert.match(await replay("rerecord new -o good.qekr", 2), /cannot create good\.qekr/);
  fs.mkdirSync(path.join(cwd, "empty"));
  assert.match(await replay("rerecord old empty -o both", 2), /empty: no recordings/);
  assert.ok(!fs.existsSync(path.join(cwd, "both")));
  for (const name of ["old/a.qekr", "good.qekr"]) {
    assert.deepEqual(fs.readFileSync(path.join(cwd, name)), good);
  }
});

test("a match of 16 bots costs at most 150 bytes for each player-second", async () => {
  await run([qek, "botmatch", "--bots", "16", "--seconds", "30", "-o", "crowd.qekr"], 0);
  assert.ok(fs.statSync(path.join(cwd, "crowd.qekr")).size <= 150 * 16 * 30);
});

test("files may be pipes, and a trace may have lost the points of its whole numbers", async () => {
  const trace = `"$0" replay trace good.qekr --to 9 | sed -E 's/([0-9])\\.0([,}])/\\1\\2/g; s/:-0([,}])/:-0.0\\1/g'`;
  const script = `"$0" replay diff <(cat good.qekr) <(${trace})`;
  assert.match(await run(["bash", "-c", script, qek], 0), /No difference.* 0 to 9/);
});

test("two hours verify within the memory limit that one minute needs", async () => {
  const record = (seconds) =>
    run([qek, "botmatch", "--bots", "1", "--seconds", seconds, "-o", `${seconds}.qekr`], 0);
  await Promise.all([record("60"), record("7200")]);
  const verifies = async (file, kibibytes) => {
    const script = `ulimit -c 0 -d ${kibibytes}; exec "$0" replay verify ${file}`;
    return (await startProgram(["bash", "-c", script, qek], { cwd }).exited) === 0;
  };
  const STEP_KIBIBYTES = 256;
  let limit = STEP_KIBIBYTES;
  while (limit < 65536 && !(await verifies("60.qekr", limit))) limit += STEP_KIBIBYTES;
  assert.ok(await verifies("7200.qekr", limit + STEP_KIBIBYTES), `over ${limit} KiB`);
});

test("map lists edits, and says what it wrote, as JSON", async () => {
  put("edits.qekl", fs.readFileSync(path.join(corpus, "edits.qekl")));
  const edits = objects(await replay("map edits.qekl --json"));
  assert.deepEqual(
    edits.map(({ number }) => number),
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  );
  assert.deepEqual(edits[7].change, { type: "title", title: "Hills" });
  assert.deepEqual(edits[4], {
    number: 5,
    when: "1970-01-01T00:00:01Z",
    identity: "000000000000004d",
    author: "Zoë",
    change: { type: "rule", rule: 5, value: 500 },
  });
  assert.deepEqual(objects(await replay("map edits.qekl --edit 2 -o two.cmap --json")), [
    { file: "two.cmap", kept: 2, left_out: 0 },
  ]);
});

test("a number with a leading zero is still decimal", async () => {
  assert.equal((await traceOf("010")).tick, 10);
});

test("a wrong word or number is named, with what would do", async () => {
  assert.match(await replay("verfy good.qekr", 2), /^qek: 'verfy' is not one of verify, info, /);
  assert.match(await replay("trace good.qekr --to 1.5", 2), /'1.5' is not a whole number\n/);
  const seed = await run([qek, "botmatch", "--seed", "-1", "-o", "never.qekr"], 2);
  assert.match(seed, /'-1' is not a whole number from 0/);
  assert.match(await replay("trace good.qekr --to 2147483648", 2), /from 0 to 2147483647\n/);
});
