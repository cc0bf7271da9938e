// The octree, its changes and its hash, going only by docs/protocol.md.

import { xxh3Of64, xxh3Of8 } from "./xxh3.js";

/** @import { Reader } from "./codec.js" */
/** @typedef {{children?: WorldNode[], corners?: number[], faces?: number[]}} WorldNode */
/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {{min: Point, size: number}} Cube */

const [EMPTY, SOLID, DEFORMED, SUBDIVIDED, FIRST_REPEAT] = [0, 1, 2, 3, 4];
const ROOT = { min: { x: 0, y: 0, z: 0 }, size: 1024 };
const AXES = ["x", "y", "z"];

/** @param {bigint} number */
export const hex64 = (number) => number.toString(16).padStart(16, "0");

/** @param {number} type @param {Reader} reader @param {() => WorldNode} readChild @returns {WorldNode} */
function readBody(type, reader, readChild) {
  if (type === EMPTY) return {};
  if (type === SUBDIVIDED) return { children: Array.from({ length: 8 }, readChild) };
  const shape = type === DEFORMED ? { corners: [...Int8Array.from(reader.take(8))] } : {};
  return { ...shape, faces: [...reader.take(6)] };
}

/** @param {Reader} reader @returns {WorldNode} */
export const readNode = (reader) => readBody(reader.number("u8"), reader, () => readNode(reader));

/** @param {Reader} reader @param {WorldNode[]} spelt @returns {WorldNode} */
export function readPackedNode(reader, spelt = []) {
  const type = reader.varint();
  if (type >= FIRST_REPEAT) return spelt.at(FIRST_REPEAT - 1 - type);
  const node = readBody(type, reader, () => readPackedNode(reader, spelt));
  if (type !== EMPTY) spelt.push(node);
  return node;
}

/** @param {WorldNode} node @returns {number[]} */
export function writeNode({ children, corners, faces }) {
  if (children) return [SUBDIVIDED, ...children.flatMap(writeNode)];
  if (corners) return [DEFORMED, ...Uint8Array.from(corners), ...faces];
  return faces ? [SOLID, ...faces] : [EMPTY];
}

/** @param {WorldNode} node @returns {bigint} */
export function hashOf({ children, corners, faces }) {
  if (children) return xxh3Of64(Buffer.from(BigUint64Array.from(children.map(hashOf)).buffer));
  if (corners) return xxh3Of8(Buffer.from(corners), hashOf({ faces }));
  return faces ? Buffer.from([SOLID, ...faces, 0]).readBigUInt64LE() : 0n;
}

/** Thrown by a change that reaches only part of a deformed node. */
export class SplitsSlope extends Error {}

/**
 * Splits a node, replaces each child, and merges them again if it can.
 * @param {WorldNode} node @param {Cube} cube @param {(child: WorldNode, place: Cube) => WorldNode} replace
 */
function withChildren(node, cube, replace) {
  if (node.corners) throw new SplitsSlope();
  const size = cube.size / 2;
  const children = (node.children ?? Array(8).fill(node)).map((child, index) => {
    const [x, y, z] = AXES.map((axis, bit) => cube.min[axis] + ((index >> bit) & 1) * size);
    return replace(child, { min: { x, y, z }, size });
  });
  const merges = children.every(
    (child) => !child.children && !child.corners && hashOf(child) === hashOf(children[0]),
  );
  return merges ? children[0] : { children };
}

/** @param {WorldNode} world @param {any} edit @param {string[]} faceNames */
function withRegionEdit(world, { op, box, material, face }, faceNames) {
  const low = (/** @type {string} */ axis) => Math.floor(box.min[axis] / 2) * 2;
  const high = (/** @type {string} */ axis) => Math.ceil(box.max[axis] / 2) * 2;
  /** @param {WorldNode} node @param {Cube} cube @returns {WorldNode} */
  const edit = (node, cube) => {
    const { min, size } = cube;
    if (AXES.some((axis) => min[axis] >= high(axis) || min[axis] + size <= low(axis))) return node;
    const isInside = AXES.every((axis) => min[axis] >= low(axis) && min[axis] + size <= high(axis));
    if (!isInside || (op === "paint" && node.children)) return withChildren(node, cube, edit);
    if (op === "build") return { faces: Array(6).fill(material) };
    if (op === "carve" || !node.faces) return {};
    return {
      ...node,
      faces: node.faces.map((old, at) => (faceNames[at] === face ? material : old)),
    };
  };
  return edit(world, ROOT);
}

/** @param {WorldNode} world @param {{cube: Cube, node: WorldNode}} part */
function withPatchCube(world, { cube: target, node: replacement }) {
  /** @param {WorldNode} node @param {Cube} cube @returns {WorldNode} */
  const put = (node, cube) => {
    const offsets = AXES.map((axis) => target.min[axis] - cube.min[axis]);
    if (offsets.some((offset) => offset < 0 || offset >= cube.size)) return node;
    return cube.size === target.size ? replacement : withChildren(node, cube, put);
  };
  return put(world, ROOT);
}

/** @param {WorldNode} world @param {any} change @param {string[]} faceNames @returns {WorldNode} */
export function changed(world, change, faceNames) {
  if (change.type === "RegionEdit") return withRegionEdit(world, change, faceNames);
  return change.type === "Patch" ? change.cubes.reduce(withPatchCube, world) : world;
}
