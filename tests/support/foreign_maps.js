// Small files of the games whose maps Qek imports.

import { gzipSync } from "node:zlib";

/** @param {number[]} numbers */
const ints = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer);
/** @param {number[]} numbers */
const shorts = (...numbers) => Buffer.from(Int16Array.from(numbers).buffer);
/** @param {string} words */
const text = (words) => Buffer.concat([shorts(words.length), Buffer.from(words, "latin1")]);

/** @type {(type: number, position: number[], attributes: number[]) => Buffer} */
function entity(type, position, [first = 0, second = 0, third = 0]) {
  const place = Buffer.from(Float32Array.from(position).buffer);
  return Buffer.concat([place, shorts(first, second, third, 0, 0), Buffer.of(type, 0)]);
}

/** A Cube 2 world of 256: ground up to 128, with a skewed hill, two starts, a teleport and a pad. */
export function smallOgz(title = "Hill by Ann", version = 33) {
  const entities = [
    entity(3, [32, 32, 130], [0]),
    entity(3, [224, 32, 130], [90]),
    entity(19, [32, 224, 130], [1]),
    entity(20, [96, 32, 130], [0, 1]),
    entity(23, [64, 112, 128], [20, 0, 10]),
    entity(2, [16, 16, 128], []),
  ];
  const textures = shorts(2, 2, 2, 2, 2, 3);
  const [empty, solid] = [1, 2].map((code) => Buffer.concat([Buffer.of(code), textures]));
  const hill = Buffer.from("03" + "80838083" + "80808080" + "00302050", "hex");
  return gzipSync(
    Buffer.concat([
      ...[Buffer.from("OCTA"), ints(version, 40, 256, entities.length, 0, 0, 0, 1, 0)],
      ...[Buffer.of(2), text("maptitle"), text(title), Buffer.from("\x03fps\0"), shorts(0, 0, 0)],
      ...entities,
      ...[solid, solid, solid, solid, empty, empty, empty, hill, textures],
    ]),
  );
}

/** A MagicaVoxel pyramid. */
export function smallVox() {
  /** @type {(id: string, content: Buffer, children?: Buffer) => Buffer} */
  const chunk = (id, content, children = Buffer.of()) =>
    Buffer.concat([Buffer.from(id), ints(content.length, children.length), content, children]);
  const voxels = Array.from({ length: 1600 }, (_, index) => {
    const [x, y] = [index % 40, Math.floor(index / 40)];
    return [x, y, Math.min(x, y, 39 - x, 39 - y) >> 2, 1 + (index % 255)];
  });
  const model = Buffer.concat([
    chunk("SIZE", ints(40, 40, 5)),
    chunk("XYZI", Buffer.concat([ints(voxels.length), Buffer.from(voxels.flat())])),
  ]);
  return Buffer.concat([Buffer.from("VOX "), ints(150), chunk("MAIN", Buffer.of(), model)]);
}
