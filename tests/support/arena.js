// A server with a plain map that is quick to draw, for browser tests.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { runQek, scratchFolder, startServer } from "./server.js";

/** The floor plane, with a wall from z = 300 to 316 that hides x = 600 to 800. */
export const YARD_SCRIPT = `build 600 16 300 800 160 316 2
spawn 400 16 500
spawn 500 16 500
rule rocket_force 400
rule splash_damage 80
rule respawn_delay 2
bots 0
`;

/** A straight course on the floor, along -z, which takes about a second and a half. */
export const LANE_SCRIPT = `title The lane
rules arena
rule pvp 0
rule gold_time 0.5
rule silver_time 50
rule bronze_time 100
bots 0
spawn 512 16 960
start 448 16 928  576 80 1000
checkpoint 448 16 760  576 400 768
finish 448 16 480  576 400 540
`;

/** Takes the options of startServer, and another script in place of the yard's. */
export async function startYard({ args = [], script = YARD_SCRIPT, ...options } = {}) {
  const folder = scratchFolder();
  fs.mkdirSync(path.join(folder, "maps"));
  fs.writeFileSync(path.join(folder, "yard.edits"), script);
  const built = await runQek(["map", "build", "yard.edits", "-o", "maps/yard.cmap"], {
    cwd: folder,
  });
  assert.equal(built.code, 0, built.stderr);
  const web = process.env.QEK_WEB_FOLDER ? ["--web", path.resolve(process.env.QEK_WEB_FOLDER)] : [];
  return startServer({ args: ["--map", "yard", ...web, ...args], folder, ...options });
}
