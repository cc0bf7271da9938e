import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { unpackLzma } from "../../../frontends/web/page/bridge/lzma.js";
import { measureFirstVisit, sum } from "../../support/first_visit.js";
import { qek } from "../../support/server.js";

/** Release 2's target, for the page with all of its features. */
const BUDGET_BYTES = 220_000;
/** Stands for the match's own traffic, which depends on how soon Play is clicked. */
const MATCH_BYTES = 5_000;

// A phone fetches all that a desktop does, and more.
for (const [kind, map, ownFile] of [
  ["arena", "spire", "/map-spire.avif"],
  ["course", "odyssey", "/race.js"],
]) {
  test(`a phone's first visit to the largest shipped ${kind} fits the budget`, async () => {
    const { files, map: mapBytes } = await measureFirstVisit(map, "phone");
    const counts = [
      mapBytes,
      ...["/qek.wasm.lzma", "/devices.js", ownFile].map((name) => files.get(name)),
    ];
    assert.ok(
      counts.every((bytes) => bytes > 0),
      "the count has missed something",
    );
    const total = sum(files.values()) + mapBytes + MATCH_BYTES;
    assert.ok(total <= BUDGET_BYTES, `${total} bytes; node bench/download.js lists them`);
  });
}

const packed = (input, options = "preset=1") =>
  execFileSync("xz", ["--format=lzma", `--lzma1=${options}`], { input });

/** As it would arrive in pieces of this size. */
async function unpacked(file, pieceBytes = Infinity) {
  const pieces = [];
  for (let at = 0; at < file.length; at += pieceBytes)
    pieces.push(file.subarray(at, at + pieceBytes));
  return unpackLzma(ReadableStream.from(pieces));
}

test("whatever xz packs, the page unpacks", async () => {
  const program = fs.readFileSync(qek).subarray(200_000, 500_000);
  const inputs = [Buffer.of(), Buffer.of(7), Buffer.alloc(100_000), program, packed(program)];
  for (const options of ["preset=1", "lc=4,pb=0", "lc=0,lp=2,pb=4"]) {
    for (const input of inputs) assert.ok(input.equals(await unpacked(packed(input, options))));
  }
});

test("a packed file may arrive in pieces of any size", async () => {
  const program = fs.readFileSync(qek).subarray(200_000, 230_000);
  const file = packed(program);
  for (const pieceBytes of [1, 13, 64, 65, 1448]) {
    assert.ok(program.equals(await unpacked(file, pieceBytes)));
  }
});

test("a packed file that is cut short, or is something else, is refused", async () => {
  const file = packed("a line that is said twice; a line that is said twice");
  for (let size = 0; size < file.length; size++) {
    await assert.rejects(unpacked(file.subarray(0, size)), /cut short/);
  }
  await assert.rejects(unpacked(Buffer.from("<!doctype html>".repeat(50))), /damaged|cut short/);
});
