// Numbered blocks in the sky, by which a test tells which edits a map has.

import { EDIT, leafAt, packet } from "../../support/base_client.js";
import { request } from "../../support/editor_client.js";

const corner = (n) => [(n % 64) * 16, 256 + Math.floor(n / 4096) * 16, ((n >> 6) % 64) * 16];
const opposite = (n) => corner(n).map((value) => value + 8);
export const buildBlock = (n) => packet.edit(EDIT.build, corner(n), opposite(n));
/** The same, for an EditorClient. */
export const blockRequest = (n) => request.region(EDIT.build, corner(n), opposite(n));
export const hasBlock = (cmap, n) => leafAt(cmap, corner(n)).type === 1;

/** Which of the first `count` blocks a .cmap has, in one pass over it. */
export function blocksIn(cmap, count) {
  const solid = new Set();
  let at = 32;
  const visit = (min, size) => {
    const type = cmap[at++];
    at += [0, 6, 14, 0][type];
    if (type === 1) solid.add(String(min));
    for (let child = 0; type === 3 && child < 8; child++) {
      const inner = min.map((value, axis) => value + ((child >> axis) & 1) * (size / 2));
      visit(inner, size / 2);
    }
  };
  visit([0, 0, 0], 1024);
  return [...Array(count).keys()].filter((n) => solid.has(String(corner(n))));
}
