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

test("a first visit to the largest shipped arena fits the budget", async () => {
  const { files, map } = await measureFirstVisit("spire");
  assert.ok(map > 0 && files.get("/qek.wasm.lzma") > 0, "the count has missed something");
  const total = sum(files.values()) + map + MATCH_BYTES;
  assert.ok(total <= BUDGET_BYTES, `${total} bytes; node bench/download.js lists them`);
});

const packed = (input, options = "preset=1") =>
  execFileSync("xz", ["--format=lzma", `--lzma1=${options}`], { input });

test("whatever xz packs, the page unpacks", () => {
  const program = fs.readFileSync(qek).subarray(200_000, 500_000);
  const inputs = [Buffer.of(), Buffer.of(7), Buffer.alloc(100_000), program, packed(program)];
  for (const options of ["preset=1", "lc=4,pb=0", "lc=0,lp=2,pb=4"]) {
    for (const input of inputs) assert.ok(input.equals(unpackLzma(packed(input, options))));
  }
});

test("a packed file that is cut short, or is something else, is refused", () => {
  const file = packed("a line that is said twice; a line that is said twice");
  for (let size = 0; size < file.length; size++) {
    assert.throws(() => unpackLzma(file.subarray(0, size)), /cut short/);
  }
  assert.throws(() => unpackLzma(Buffer.from("<!doctype html>".repeat(50))), /damaged|cut short/);
});
