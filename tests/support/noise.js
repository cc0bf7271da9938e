// Maps of noise: random 2-unit cubes, the costliest thing that a map can hold.

import fs from "node:fs";
import path from "node:path";

/** The noise hangs in the sky from here, clear of the players. */
export const NOISE_CORNER = [0, 512, 0];
export const NOISE_3_MIB = [192, 128, 256];
export const NOISE_31_MIB = [512, 256, 480];
export const CHECKERBOARD = 0;

/**
 * @param {number[]} size of the box of noise
 * @param {number} seed or CHECKERBOARD, for every other cube
 * @returns {Buffer} a .cmap
 */
export function noiseMap(size, seed = 1) {
  const file = Buffer.alloc(33 << 20);
  file.write("CMAP\x02\x00\x0a", "latin1");
  let end = 32;
  /** @type {(min: number[], edge: number) => void} */
  const put = (min, edge) => {
    const [x, y, z] = min.map((value, axis) => value - NOISE_CORNER[axis]);
    if (y + edge <= 0 || x >= size[0] || y >= size[1] || z >= size[2]) return void end++;
    file[end++] = 3;
    for (let child = 0; child < 8; child++) {
      if (edge > 4) {
        put(
          min.map((value, axis) => value + ((child >> axis) & 1) * (edge / 2)),
          edge / 2,
        );
        continue;
      }
      seed = (seed * 48271) % 0x7fffffff;
      file[end] = (seed === CHECKERBOARD ? child ^ (child >> 1) ^ (child >> 2) : seed >> 12) & 1;
      end += file[end] ? 7 : 1;
    }
  };
  put([0, 0, 0], 1024);
  return file.subarray(0, end);
}

/** @type {(folder: string, name: string, cmap: Buffer, settings?: string) => void} Saves it for a server in that folder. */
export function putMap(folder, name, cmap, settings = "spawn 800 16 800\nspawn 700 16 800\n") {
  fs.mkdirSync(path.join(folder, "maps"), { recursive: true });
  fs.writeFileSync(path.join(folder, "maps", `${name}.cmap`), cmap);
  fs.writeFileSync(path.join(folder, "maps", `${name}.cfg`), settings);
}
