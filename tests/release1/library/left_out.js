import assert from "node:assert/strict";
import fs from "node:fs";

const KINDS = ["header", "name", "file", "test"];

const entries = fs
  .readFileSync(new URL("left_out.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line.trim() !== "" && !line.startsWith("#"))
  .map((line) => {
    const [kind, name, ...reason] = line.trim().split(/\s+/);
    assert.ok(KINDS.includes(kind), `left_out.txt has an unknown kind: ${line}`);
    assert.ok(reason.length > 0, `left_out.txt gives no reason: ${line}`);
    return { kind, name };
  });

/**
 * The names of one kind in left_out.txt. Each must be among `all`, so that the list stays true.
 * @param {string} kind
 * @param {string[]} all
 */
export function leftOut(kind, all) {
  const names = entries.filter((entry) => entry.kind === kind).map((entry) => entry.name);
  for (const name of names) assert.ok(all.includes(name), `release 1 has no ${kind} ${name}`);
  return names;
}
