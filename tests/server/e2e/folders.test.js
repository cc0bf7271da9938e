// The maps and recordings folders, and what they may grow to.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EditorClient, request } from "../../support/editor_client.js";
import { noiseMap, putMap } from "../../support/noise.js";
import { runQek, scratchFolder, startServer, until } from "../../support/server.js";
import { buildMap, startOnPlain, verifyAll } from "./fixtures.js";

const block = (place) => request.region(1, [place * 16, 16, 0], [place * 16 + 8, 24, 8]);
const isLocked = (file) => spawnSync("flock", ["--nonblock", file, "true"]).status === 1;
const namesIn = (...parts) => fs.readdirSync(path.join(...parts)).sort();

async function editsIn(server) {
  const [log] = await verifyAll(path.join(server.maps, "plain.qekl"));
  const info = await runQek(["map", "info", path.join(server.maps, "plain.cmap"), "--json"]);
  assert.ok(info.stdout.includes(log.final_hash), "the .cmap is up to date");
  assert.match(fs.readFileSync(path.join(server.maps, "plain.cfg"), "utf8"), /spawn 512/);
  return log.edits;
}

/** A file that the server writes in the middle of a removal would make the removal fail. */
async function whilePaused(server, act) {
  const threads = `/proc/${server.pid}/task`;
  const hasStopped = (id) => fs.readFileSync(`${threads}/${id}/stat`, "utf8").includes(") T ");
  process.kill(server.pid, "SIGSTOP");
  try {
    await until(() => namesIn(threads).every(hasStopped));
    act();
  } finally {
    process.kill(server.pid, "SIGCONT");
  }
}

const MISHAPS = {
  removed: (folder) => fs.rmSync(folder, { recursive: true }),
  "moved away": (folder) => fs.renameSync(folder, `${folder}.old`),
  swapped: (folder) => (
    fs.renameSync(folder, `${folder}.old`),
    fs.mkdirSync(folder, { recursive: true })
  ),
};

for (const [name, mishap] of Object.entries(MISHAPS)) {
  test(`folders that are ${name} are made again, with all that the server held`, async () => {
    const server = await startOnPlain({ args: ["--private"] });
    const editor = await EditorClient.join(server.wsUrl);
    assert.equal(await editor.edit(block(0)), "");
    await until(() => server.log().includes("recording to"));
    await whilePaused(server, () => [server.maps, server.recordings].forEach(mishap));

    await until(
      () =>
        /locked the maps folder again/.test(server.log()) && /writing it again/.test(server.log()),
    );
    assert.ok(isLocked(server.maps) && isLocked(path.join(server.maps, ".lock")));
    assert.equal(await editor.edit(block(1)), "");
    assert.equal(await server.stop(), 0, server.log());
    assert.equal(await editsIn(server), 2);
    assert.ok((await verifyAll(server.recordings))[0].complete);
    const again = await startServer({ folder: server.folder, args: ["--private"] });
    assert.equal(new URL(again.url).search, new URL(server.url).search);
    await again.stop();
  });
}

test("a folder that is removed just before the server stops still gets its map", async () => {
  const server = await startOnPlain();
  await (await EditorClient.join(server.wsUrl)).edit(block(0));
  await whilePaused(server, () => MISHAPS.removed(server.maps));
  assert.equal(await server.stop(), 0);
  assert.equal(await editsIn(server), 1);
});

test("if the folder cannot be made again, edits are refused and the exit says so", async () => {
  const server = await startOnPlain();
  const editor = await EditorClient.join(server.wsUrl);
  await whilePaused(server, () => {
    MISHAPS.removed(server.maps);
    fs.writeFileSync(server.maps, "a file in its place");
  });
  assert.match(await editor.edit(block(0)), /could not be saved/);
  assert.equal(await server.stop(), 2);
  assert.match(server.log(), /the map 'plain' could not be saved/);
});

test("a boot clears unfinished files, and reads extensions in any case", async () => {
  const folder = scratchFolder();
  const cmap = await buildMap(folder, "B", "bots 5");
  fs.renameSync(cmap, cmap.replace(".cmap", ".CMAP"));
  fs.renameSync(cmap.replace(".cmap", ".cfg"), cmap.replace(".cmap", ".CFG"));
  fs.writeFileSync(`${cmap}.unfinished`, "half");
  const server = await startServer({ folder, args: ["--map", "B"] });
  assert.equal((await server.metrics()).qek_bots, 5);
  await server.stop();
  assert.deepEqual(
    namesIn(server.maps).filter((name) => name.startsWith("B")),
    ["B.CFG", "B.CMAP", "B.qekl"],
  );
});

test("history keeps to its budget, and what release 1 put there stays", async () => {
  const folder = scratchFolder();
  putMap(folder, "noise", noiseMap([128, 128, 128]));
  const older = "copy.20200101-000000-000.qekl";
  fs.mkdirSync(path.join(folder, "maps/history"));
  fs.writeFileSync(path.join(folder, "maps/history", older), Buffer.alloc(2 << 20));
  const server = await startServer({ folder, args: ["--map", "noise", "--history-budget", "1"] });
  const admin = await EditorClient.join(server.wsUrl);
  for (let save = 0; save < 5; save++) await admin.ask("save copy", /^saved/);
  assert.deepEqual(namesIn(server.maps, "history"), [older], "the same copy is not written again");

  for (let save = 0; save < 20; save++) {
    await admin.edit(block(save));
    await admin.ask("save copy", /^saved/);
  }
  await server.stop();
  const [first, ...rest] = namesIn(server.maps, "history");
  const bytes = rest.map((name) => fs.statSync(path.join(server.maps, "history", name)).size);
  assert.equal(first, older);
  assert.ok(
    rest.length > 1 && rest.length < 20 && bytes.reduce((a, b) => a + b) <= 1 << 20,
    `${bytes}`,
  );
});

test("brief visits do not evict a match", async () => {
  const folder = scratchFolder();
  putMap(folder, "noise", noiseMap([128, 128, 128]));
  const server = await startServer({
    folder,
    args: ["--map", "noise", "--recordings-budget", "1"],
  });
  const visit = async (ms) => {
    const guest = await EditorClient.join(server.wsUrl);
    await sleep(ms);
    guest.socket.close();
    await until(async () => (await server.metrics()).qek_players === 0);
    await sleep(40);
  };
  await visit(4000);
  const [match] = namesIn(server.recordings);
  for (let count = 0; count < 25; count++) await visit(0);
  await server.stop();
  assert.ok(
    server.log().split("recording to").length > namesIn(server.recordings).length + 2,
    "some went",
  );
  assert.ok(namesIn(server.recordings).includes(match));
});
