// Programs written for release 1's libraries, built against today's install.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildFolder, scratchFolder } from "../../support/server.js";
import { output, release1Folder, release1Install, release1Source } from "../release1.js";
import { readDeclarations } from "./declarations.js";
import { leftOut } from "./left_out.js";
import { sourceThatUses } from "./uses.js";

const TESTED_FOLDERS = ["tests/sim", "tests/schemas", "tests/replay"];

const project = fileURLToPath(new URL(".", import.meta.url));
// These outlive the test, so that a second run compiles only what has changed.
const todaysInstall = path.join(release1Folder, "todays-install");
const usersBuild = path.join(release1Folder, "users");

/** The files under `folders` with this ending, relative to `root`. */
function filesIn(root, folders, ending) {
  return folders.flatMap((folder) =>
    fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = path.join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(root, [name], ending);
      return name.endsWith(ending) ? [name] : [];
    }),
  );
}

function withoutLeftOut(kind, all) {
  const absent = leftOut(kind, all);
  return all.filter((name) => !absent.includes(name));
}

function writeIfChanged(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) fs.writeFileSync(file, text);
  return file;
}

/** Writes a source file for each header. */
function writeUses() {
  const root = path.join(release1Install, "include/qek");
  const headers = withoutLeftOut("header", filesIn(root, ["."], ".hpp"));
  const all = readDeclarations(root, headers);
  const absent = leftOut(
    "name",
    all.map(({ name }) => name),
  );
  const isKept = ({ name }) => !absent.some((each) => `${name}::`.startsWith(`${each}::`));
  const files = headers.map((header) => {
    const own = all.filter((each) => each.header === header);
    assert.ok(own.length > 0, `clang found nothing in ${header}`);
    const file = path.join(usersBuild, "uses", header.replace(/hpp$/, "cpp"));
    return writeIfChanged(file, sourceThatUses(header, own.filter(isKept)));
  });
  return { files, count: all.filter(isKept).length };
}

// Ninja's -k0 goes on after an error, so that one run shows everything that broke.
const build = (target) => output("cmake", "--build", usersBuild, "--target", target, "--", "-k0");

let uses;

before(async () => {
  // An install over an older one would keep a header that has gone.
  fs.rmSync(todaysInstall, { recursive: true, force: true });
  await output(
    "cmake",
    "--install",
    buildFolder,
    "--prefix",
    todaysInstall,
    "--component",
    "library",
  );
  uses = writeUses();
  const testFiles = withoutLeftOut("file", filesIn(release1Source, TESTED_FOLDERS, ".cpp"));
  const settings = [
    `-DCMAKE_PREFIX_PATH=${todaysInstall}`,
    `-DRELEASE1_SOURCE=${release1Source}`,
    `-DTEST_FILES=${testFiles.join(";")}`,
    `-DUSE_FILES=${uses.files.join(";")}`,
  ];
  await output("cmake", "-S", project, "-B", usersBuild, "-G", "Ninja", ...settings);
});

test("every name in release 1's headers compiles and links, from the same header", async (t) => {
  await build("names");
  t.diagnostic(`${uses.count} declarations in ${uses.files.length} headers`);
});

test("release 1's tests of sim, schemas and replay pass", async (t) => {
  await build("tests");
  const program = path.join(usersBuild, "tests");
  const report = path.join(scratchFolder(), "report.json");
  const run = async (flag) => {
    await output(program, flag, "--gtest_brief=1", `--gtest_output=json:${report}`);
    return JSON.parse(fs.readFileSync(report, "utf8")).testsuites.flatMap((suite) =>
      suite.testsuite.map(({ name, result }) => ({ name: `${suite.name}.${name}`, result })),
    );
  };

  const all = (await run("--gtest_list_tests")).map(({ name }) => name);
  const absent = leftOut("test", all);
  const results = await run(`--gtest_filter=-${absent.join(":")}`);
  assert.equal(results.length, all.length - absent.length);
  const skipped = results.filter(({ result }) => result === "SKIPPED").length;
  t.diagnostic(`${results.length - skipped} passed, ${skipped} skipped, ${absent.length} left out`);
});

test("release 1's example draws the same pictures as it did with release 1", async () => {
  const thenBuild = path.join(release1Folder, "example");
  const source = path.join(release1Source, "examples/terminal");
  const prefix = `-DCMAKE_PREFIX_PATH=${release1Install}`;
  await output("cmake", "-S", source, "-B", thenBuild, "-G", "Ninja", prefix);
  await Promise.all([output("cmake", "--build", thenBuild), build("qek-terminal")]);

  const match = path.join(scratchFolder(), "match.qekr");
  await output(path.join(release1Install, "bin/qek"), "botmatch", "--seconds", "3", "-o", match);
  const then = await output(path.join(thenBuild, "qek-terminal"), match);
  assert.match(then, /\.{20}/, "the floor is in view");
  assert.equal(await output(path.join(usersBuild, "example/qek-terminal"), match), then);
});
