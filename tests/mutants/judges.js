// The two things that can notice a mutant. Each says how a program fails, or nothing if it passes.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

// Nothing here takes more than a few seconds, unless a mutant has made a loop endless.
const TIMEOUT_MS = 120_000;

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  const result = spawnSync(program, args, { encoding: "utf8", timeout: TIMEOUT_MS });
  if (result.error && !result.signal) throw result.error;
  return result;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function recordingsUnder(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? recordingsUnder(file) : file.endsWith(".qekr") ? [file] : [];
  });
}

/**
 * @param {string} program a build of qek-hashes
 * @param {string[]} recordings
 */
export function firstFailingRecording(program, recordings) {
  for (const recording of recordings) {
    const { signal, stdout } = run(program, [recording]);
    const outcome = signal ?? stdout.slice(recording.length).trim();
    const isFinalHash = /^[0-9a-f]{16}$/.test(outcome);
    if (!isFinalHash) return `${path.relative(process.cwd(), recording)} (${outcome})`;
  }
  return undefined;
}

/** @param {string} program a build of the tests in tests/sim */
export function firstFailingTest(program) {
  const { status, signal, stdout } = run(program, ["--gtest_fail_fast", "--gtest_brief=1"]);
  if (status === 0) return undefined;
  return /^\[ {2}FAILED {2}\] (\S+)/m.exec(stdout)?.[1] ?? signal ?? `exit code ${status}`;
}
