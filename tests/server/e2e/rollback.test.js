// Blame and rollback on a real server, from what is on its disk.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient, EDIT, leafAt } from "../../support/base_client.js";
import { EditorClient, request } from "../../support/editor_client.js";
import { runQek, startServer } from "../../support/server.js";
import { startOnPlain, verifyAll } from "./fixtures.js";

const corner = (n) => [16 * n, 256, 0];
const build = (n, material) =>
  request.region(EDIT.build, corner(n), [16 * n + 8, 264, 8], material);
const blocksIn = (cmap) => [0, 1, 2].filter((n) => leafAt(cmap, corner(n)).type === 1);

test("a vandal who has left is rolled back after a restart, and that is undone", async (t) => {
  const first = await startOnPlain();
  t.after(() => first.stop());
  for (const [name, edits] of /** @type {[string, number[][]][]} */ ([
    ["Ann", [build(0, 1)]],
    ["Mallory", [build(1, 2), build(2, 2)]],
    ["Trudy", [build(2, 3)]],
  ])) {
    const author = await EditorClient.join(first.wsUrl, `the token of ${name}`, name);
    for (const edit of edits) assert.equal(await author.edit(edit), "");
    author.socket.close();
  }
  await first.stop();

  const server = await startServer({ folder: first.folder });
  t.after(() => server.stop());
  const watcher = await BaseClient.join(server.wsUrl);
  const seesBlocks = (...blocks) => watcher.until(() => `${blocksIn(watcher.map)}` === `${blocks}`);
  const admin = await EditorClient.join(server.wsUrl, "the token of Admin", "Admin");
  assert.match(await admin.ask(`blame ${corner(1).join(" ")}`, /cube/), /Mallory.* #\w+ changed/);
  assert.match(await admin.ask("rollback Mallory 10", /edits/), /^took out 2 edits by .?Mallory/);
  await seesBlocks(0, 2);

  // The command line knows of that rollback too, and so leaves nothing under Trudy's block.
  const mended = path.join(server.folder, "mended.cmap");
  const log = path.join(server.maps, "plain.qekl");
  assert.equal((await runQek(["replay", "map", log, "--without", "Trudy", "-o", mended])).code, 0);
  assert.deepEqual(blocksIn(fs.readFileSync(mended)), [0]);

  assert.equal(await admin.edit(request.undo), "");
  await seesBlocks(0, 1, 2);
  await server.stop();
  await verifyAll(server.maps, server.recordings);
});
