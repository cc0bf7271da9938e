// How a build comes to know its commit, and where it names it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildFolder, qek, scratchFolder, sourceFolder } from "../../support/server.js";

/** @param {string} program @param {string[]} args */
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();

/** @param {string} generated what write_commit.cmake wrote */
const commitIn = (generated) => /return "(.*)"/.exec(fs.readFileSync(generated, "utf8"))[1];

const generated = path.join(scratchFolder(), "commit.cpp");

/** @param {string} folder */
function commitOf(folder) {
  const script = path.join(sourceFolder, "cmake/write_commit.cmake");
  run("cmake", `-DSOURCE=${folder}`, `-DOUTPUT=${generated}`, "-P", script);
  return commitIn(generated);
}

/** One commit, of the project's own files for archives. */
function newRepository() {
  const folder = scratchFolder();
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = (/** @type {string[]} */ ...args) =>
    run("git", "-C", folder, ...settings.flatMap((each) => ["-c", each]), ...args);
  fs.mkdirSync(path.join(folder, "cmake"));
  fs.copyFileSync(
    path.join(sourceFolder, "cmake/.gitattributes"),
    path.join(folder, "cmake/.gitattributes"),
  );
  fs.writeFileSync(path.join(folder, "cmake/archived_commit.txt"), "$Format:%H$\n");
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "-m", "First");
  return { folder, git, commit: git("rev-parse", "HEAD").slice(0, 12) };
}

test("a checkout has its commit, which is dirty once a tracked file changes", () => {
  const { folder, commit } = newRepository();
  assert.equal(commitOf(folder), commit);
  fs.utimesSync(generated, 1, 1);
  fs.writeFileSync(path.join(folder, "untracked"), "");
  assert.equal(commitOf(folder), commit);
  assert.equal(fs.statSync(generated).mtimeMs, 1000, "nothing need be compiled again");
  fs.appendFileSync(path.join(folder, "cmake/.gitattributes"), "\n");
  assert.equal(commitOf(folder), `${commit}-dirty`);
});

test("an archive has its commit, and a plain copy has none, even inside another repository", () => {
  const { folder, git, commit } = newRepository();
  const [archive, unpacked] = [path.join(scratchFolder(), "source.tar"), scratchFolder()];
  git("archive", "-o", archive, "HEAD");
  run("tar", "-xf", archive, "-C", unpacked);
  assert.equal(commitOf(unpacked), commit);

  fs.cpSync(path.join(folder, "cmake"), path.join(folder, "copy/cmake"), { recursive: true });
  assert.equal(commitOf(path.join(folder, "copy")), "");
});

test("both programs name the commit in --version, and a recording names it too", () => {
  const commit = commitIn(path.join(buildFolder, "generated/commit.cpp"));
  assert.ok(run(qek, "--version").endsWith(`, commit ${commit || "unknown"}`));
  const ofWebAssembly = commitIn(path.join(buildFolder, "wasm/generated/commit.cpp"));
  const verifier = path.join(buildFolder, "qek-verify.js");
  assert.ok(run(verifier, "--version").endsWith(`, commit ${ofWebAssembly || "unknown"}`));

  const match = path.join(scratchFolder(), "match.qekr");
  run(qek, "botmatch", "--seconds", "1", "-o", match);
  const { build } = JSON.parse(run(qek, "replay", "info", match, "--json"));
  assert.equal(/^qek [\d.]+, \w+ [\d.]+, [\w ]+(?:, commit (.+))?$/.exec(build)[1] ?? "", commit);
});
