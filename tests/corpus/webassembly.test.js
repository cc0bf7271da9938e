// The corpus gives the native hashes in node, and in the game's own page in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startYard } from "../support/arena.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { buildFolder, qek, sourceFolder, startProgram } from "../support/server.js";

async function verifyCorpus(...command) {
  const program = startProgram([...command, path.join(sourceFolder, "tests/corpus"), "--json"]);
  assert.equal(await program.exited, 0, program.stdout + program.stderr);
  return program.stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const native = await verifyCorpus(qek, "replay", "verify");

// Runs in the page.
async function hashInPage(base64) {
  const { loadViewer, viewer } = await import("./core.js");
  await loadViewer();
  return new Promise((resolve) => {
    viewer.on("final_hash", ({ hash }) => resolve(hash));
    viewer.call(
      "final_hash",
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    );
  });
}

test("node gets the native hashes", async () => {
  const verifier = path.join(buildFolder, "qek-verify.js");
  assert.deepEqual(await verifyCorpus(process.execPath, verifier), native);
});

test("Chromium gets the native hashes", async (t) => {
  const [server, browser] = await Promise.all([startYard(), launchBrowser()]);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const visitor = await openPage(browser, server.url, { fps: 2 });
  await visitor.untilScreen("menu");
  for (const { file, final_hash } of native.filter(({ file }) => file.endsWith(".qekr"))) {
    const base64 = fs.readFileSync(file).toString("base64");
    assert.equal(await visitor.page.evaluate(hashInPage, base64), final_hash, file);
  }
  await visitor.close();
});
