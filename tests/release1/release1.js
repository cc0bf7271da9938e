// Where scripts/release1 leaves release 1.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { buildFolder, startProgram } from "../support/server.js";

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
