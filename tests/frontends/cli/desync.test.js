// From a desync to its line. qek-planted is qek with one rounding changed: see CMakeLists.txt.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  buildFolder,
  qek,
  scratchFolder,
  sourceFolder,
  startProgram,
} from "../../support/server.js";

const planted = path.join(buildFolder, "tests/qek-planted");
const verifierJs = path.join(buildFolder, "qek-verify.js");
const recording = path.join(sourceFolder, "tests/corpus/v1-rough/slide-rounding.qekr");
const cwd = scratchFolder();

/** @param {string[]} command @param {number} code */
async function run(command, code) {
  const program = startProgram(command, { cwd });
  assert.equal(await program.exited, code, program.stdout + program.stderr);
  assert.equal(program.stderr, "");
  return program.stdout;
}

/** @param {string} file */
const linesOf = (file) => fs.readFileSync(path.join(sourceFolder, file), "utf8").split("\n");

/** Fails unless the builds part at the site just below the planted line. @param {any} operation */
function assertFindsThePlantedLine({ left, right, differences, within }) {
  const [file, line] = left.place.split(":");
  assert.equal(file, "sim/movement/stride.cpp");
  assert.equal(linesOf(file)[line - 2].trim(), "seconds *= 1 - sweep.fraction;");
  assert.equal(right.place, left.place);
  assert.deepEqual(
    differences.map(({ field }) => field),
    ["seconds"],
  );
  assert.equal(Math.abs(differences[0].left.bits - differences[0].right.bits), 1);
  assert.deepEqual([within[0].name, within.at(-1).name], ["input", "stride"]);
}

/** @param {string} build @param {string} other */
const verifyAgainst = async (build, other) =>
  JSON.parse(await run([build, "replay", "verify", recording, "--against", other, "--json"], 1));

const verdict = await verifyAgainst(planted, qek);
const tick = verdict.first_bad_tick;

test("--against leads from a change of one bit to its line, whichever build asks", async () => {
  assertFindsThePlantedLine(verdict.against.operation);
  for (const [build, other] of [
    [qek, planted],
    [planted, verifierJs],
    [verifierJs, planted],
  ]) {
    const { against } = await verifyAgainst(build, other);
    assert.equal(against.tick, tick);
    assertFindsThePlantedLine(against.operation);
  }
});

test("the text has the line, the commits, and only the inputs that matter", async () => {
  const text = await run([planted, "replay", "verify", recording, "--against", qek], 1);
  const { operation, version } = verdict.against;
  assert.ok(text.includes(`They part just before ${operation.left.place}:\n`), text);
  assert.ok(text.endsWith(`${qek} is ${version}.\n`), text);

  const { player } = operation.within[0].values.input;
  assert.ok(verdict.inputs.length > 1);
  const shown = [...text.matchAll(/^ {2}act player=(\d+) .* buttons="([a-z+]+)"\)$/gm)];
  assert.deepEqual(
    shown.map(([, id]) => Number(id)),
    [player],
  );
  const { buttons } = verdict.inputs.find((input) => input.player === player).command;
  const names = ["forward", "back", "left", "right", "jump", "fire", "editing", "crouch"];
  assert.equal(shown[0][2], names.filter((_, bit) => (buttons >> bit) & 1).join("+"));
});

/** The bad tick and the one before, as objects. @param {string} build */
async function traceOf(build) {
  const range = ["--from", String(tick - 1), "--to", String(tick)];
  const text = await run([build, "replay", "trace", recording, "--operations", ...range], 0);
  // JSON.stringify would lose the sign of a zero, on both sides alike.
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const [rightTrace, wrongTrace] = await Promise.all([qek, planted].map(traceOf));

/** Compares the two builds' traces, after `edit` of the planted one's notes. @param {(operations: any) => void} edit */
async function diffAfter(edit) {
  const edited = structuredClone(wrongTrace);
  edit(edited[1].operations);
  for (const [name, lines] of Object.entries({ a: rightTrace, b: edited })) {
    fs.writeFileSync(path.join(cwd, name), lines.map((line) => JSON.stringify(line)).join("\n"));
  }
  const [text, json] = await Promise.all(
    [[], ["--json"]].map((flag) => run([qek, "replay", "diff", "a", "b", ...flag], 1)),
  );
  return { text, operation: JSON.parse(json).operation };
}

test("diff finds the line in traces from two machines", async () => {
  assertFindsThePlantedLine((await diffAfter(() => {})).operation);
});

test("a site or a value that only one build has is passed over", async () => {
  const { operation } = await diffAfter((operations) => {
    operations.sites = operations.sites.filter((name) => name !== "wish");
    operations.notes = operations.notes.filter(({ name }) => name !== "wish");
    for (const note of operations.notes) note.values.newer = 1;
  });
  assertFindsThePlantedLine(operation);
});

test("builds that take different branches part there", async () => {
  const { text, operation } = await diffAfter(({ notes }) => {
    notes.find(({ name }) => name === "sweep").name = "blast";
  });
  assert.deepEqual([operation.left.name, operation.right.name], ["sweep", "blast"]);
  assert.match(text, /They part at a branch/);
});

test("notes that cannot tell say why", async () => {
  const inexact = await diffAfter((operations) => (operations.exact = false));
  assert.match(inexact.operation.unknown, /^In b, .* Suspect the compiler/);
  const damaged = await diffAfter((operations) => (operations.notes = [1, { name: [] }, null]));
  assert.match(damaged.text, /is unknown\. The notes .* are the same/);
});

test("taking notes changes no hash, and WebAssembly takes the same ones", async () => {
  const match = path.join(sourceFolder, "tests/corpus/v2/edits-in-mid-fight.qekr");
  const [native, webAssembly] = await Promise.all(
    [qek, verifierJs].map((build) =>
      run([build, "replay", "trace", match, "--operations", "--from", "560", "--to", "640"], 0),
    ),
  );
  assert.ok(native === webAssembly);
  const lines = native.trimEnd().split("\n");
  assert.equal(lines.filter((line) => JSON.parse(line).operations.exact).length, 81);
});

test("every site in sim/ has a name of its own, and is listed", () => {
  /** @type {(folder: string) => string[]} */
  const sourcesIn = (folder) =>
    fs
      .readdirSync(path.join(sourceFolder, folder), { withFileTypes: true })
      .flatMap((entry) =>
        entry.isDirectory() ? sourcesIn(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
      );
  const sites = sourcesIn("sim")
    .flatMap(linesOf)
    .join("\n")
    .matchAll(/QEK_(?:NOTE|OPERATION)\("(.+?)"/g);
  assert.deepEqual([...sites].map(([, name]) => name).sort(), rightTrace[1].operations.sites);
});
