// The maps that the benchmarks play on, as scripts.

import fs from "node:fs";
import path from "node:path";
import { sourceFolder } from "../tests/support/server.js";

export const ARENA = fs.readFileSync(path.join(sourceFolder, "maps/default.edits"), "utf8");
const ARENA_SIZE = 256;

/** The default arena's script, with nine more copies of its geometry and spawn points beside it. */
export function tenArenas() {
  const placed = [
    ...ARENA.matchAll(/^((?:build|carve|paint|ramp)(?: +\d+){6}|spawn(?: +\d+){3})(.*)$/gm),
  ];
  const copy = (/** @type {number} */ tile) => {
    const offset = [tile % 4, 0, tile >> 2].map((tiles) => tiles * ARENA_SIZE);
    return placed.map(([, start, rest]) => {
      const [verb, ...numbers] = start.split(/ +/);
      return `${verb} ${numbers.map((value, at) => Number(value) + offset[at % 3])}${rest}`;
    });
  };
  return [ARENA, ...[1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap(copy)].join("\n");
}
