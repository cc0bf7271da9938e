// Release 1, as scripts/release1 leaves it, and ways to run it beside today's build.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildFolder, qek, startProgram } from "../support/server.js";

export const release1Folder = path.join(buildFolder, "release1");
export const release1Source = path.join(release1Folder, "source");
export const release1Install = path.join(release1Folder, "install");
export const release1Qek = path.join(release1Install, "bin/qek");

if (!fs.existsSync(path.join(release1Folder, "built"))) {
  throw new Error("Release 1 is not built. Run scripts/release1, or `make compatibility`.");
}

/**
 * Runs a program that must succeed, and gives what it printed.
 * @param {string[]} commandLine
 */
export async function output(...commandLine) {
  const program = startProgram(commandLine);
  const code = await program.exited;
  assert.ok(
    code === 0,
    `${commandLine.join(" ")} gave ${code}\n${program.stdout}${program.stderr}`,
  );
  return program.stdout;
}

/**
 * Gives `[then, now]`: what `act` gives for release 1's qek, and for today's.
 * @template T
 * @param {(program: string) => Promise<T>} act
 */
export const withBoth = (act) => Promise.all([act(release1Qek), act(qek)]);

/** @param {string} name a file that release 1's page stored */
export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** @param {string} name relative to release 1's source tree */
export const readRelease1 = (name) => fs.readFileSync(path.join(release1Source, name), "utf8");

/** The maps that release 1 shipped, each with the path of its script. */
export const release1Maps = fs
  .readdirSync(path.join(release1Source, "maps"))
  .filter((file) => file.endsWith(".edits"))
  .map((file) => ({
    name: path.parse(file).name,
    script: path.join(release1Source, "maps", file),
  }));
