// What `qek replay verify` costs as a whole process: instructions by callgrind, and time and
// memory natively and in WebAssembly. Linux only.
// Usage: [QEK_BUILD=build] node bench/verify.js [PATTERN]

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildFolder, qek, scratchFolder } from "../tests/support/server.js";
import { tenArenas } from "./arenas.js";
import { tablePrinter } from "./table.js";

const TICKS_PER_SECOND = 60;
const RUNS = 7;
const folder = scratchFolder();
const recording = path.join(folder, "match.qekr");
const NATIVE = [qek, "replay", "verify", recording];
const WEBASSEMBLY = [process.execPath, path.join(buildFolder, "qek-verify.js"), recording];

/** Gives what the command wrote to standard error. @param {string[]} command */
function run([program, ...args]) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(stdout + stderr);
  return stderr;
}

function instructions() {
  const profile = `--callgrind-out-file=${path.join(folder, "callgrind.out")}`;
  return Number(
    /Collected : (\d+)/.exec(run(["valgrind", "--tool=callgrind", profile, ...NATIVE]))?.[1],
  );
}

/** The median wall time of each. They take turns, so that a slow spell falls on both. @param {string[][]} commands */
function milliseconds(commands) {
  const rounds = Array.from({ length: RUNS }, () =>
    commands.map((command) => {
      const began = performance.now();
      run(command);
      return performance.now() - began;
    }),
  );
  return commands.map((_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[RUNS >> 1]);
}

/** @param {{bots?: number, seconds?: number, seed?: number, map?: string}} row */
function measure({ bots = 16, seconds = 60, seed = 1, map = "default" }) {
  const flags = Object.entries({ bots, seconds, seed, map, output: recording });
  fs.rmSync(recording, { force: true });
  execFileSync(qek, ["botmatch", ...flags.map(([name, value]) => `--${name}=${value}`)]);
  const [native, webAssembly] = milliseconds([NATIVE, WEBASSEMBLY]);
  const kibibytes = Number(run(["time", "--format=%M", ...NATIVE]));
  return {
    "instr/tick": (instructions() / (bots * seconds * TICKS_PER_SECOND)).toFixed(0),
    "bytes/s": (fs.statSync(recording).size / (bots * seconds)).toFixed(0),
    memory: `${((kibibytes * 1024) / 1e6).toFixed(1)} MB`,
    native: `${native.toFixed(0)} ms`,
    wasm: `${webAssembly.toFixed(0)} ms`,
    ratio: (webAssembly / native).toFixed(2),
  };
}

const largeMap = path.join(folder, "ten.edits");
fs.writeFileSync(largeMap, tenArenas());
const ROWS = {
  "16 bots": {},
  "16 bots, seed 2": { seed: 2 },
  "16 bots, seed 3": { seed: 3 },
  "4 bots": { bots: 4 },
  "8 bots": { bots: 8 },
  "32 bots": { bots: 32 },
  "64 bots": { bots: 64 },
  "map x10": { map: largeMap },
  "10 minutes": { seconds: 600 },
  "an hour": { seconds: 3600 },
};

console.log("Instructions and bytes are for each player. A match is one minute unless it says.");
const print = tablePrinter();
for (const [name, row] of Object.entries(ROWS)) {
  if (new RegExp(process.argv[2] ?? "").test(name)) print(name, measure(row));
}
