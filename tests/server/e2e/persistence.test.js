// What a real server leaves on disk: after kills, on bad disks, and for `qek replay`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BaseClient, EDIT, packet } from "../../support/base_client.js";
import { randomFrom, seedFor } from "../../support/seed.js";
import { runQek, scratchFolder, startServer, until } from "../../support/server.js";
import { blocksIn, buildBlock, hasBlock } from "./blocks.js";
import { buildMap, startOnPlain, verifyAll } from "./fixtures.js";

const KILLS = Number(process.env.QEK_KILLS ?? 8);

async function build(client, n) {
  client.send(buildBlock(n));
  await client.until(() => hasBlock(client.map, n));
}

async function restart(t, { folder }, options) {
  const server = await startServer({ folder, ...options });
  t.after(() => server.stop());
  return [server, await BaseClient.join(server.wsUrl)];
}

test("after kill -9 at any moment, the next boot has every edit that a client saw", async (t) => {
  const random = randomFrom(seedFor(t));
  let server = await startOnPlain();
  let client = await BaseClient.join(server.wsUrl);
  let sent = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const editing = setInterval(() => client.send(buildBlock(sent++)), 8);
    const maps = client.maps;
    await client.until(() => client.maps > maps);
    // The .cmap is replaced about a second after an edit, so some kills fall on each side of that.
    await sleep(random() * 1400);
    assert.equal(await server.stop("SIGKILL"), "SIGKILL");
    clearInterval(editing);
    await client.closed();
    const seen = blocksIn(client.map, sent);
    assert.ok(seen.length > kill);
    assert.equal((await runQek(["map", "info", path.join(server.maps, "plain.cmap")])).code, 0);

    [server, client] = await restart(t, server);
    const kept = new Set(blocksIn(client.map, sent));
    const lost = seen.filter((n) => !kept.has(n));
    assert.deepEqual(lost, []);
    assert.equal(server.log().match(/damaged|differs|recovered/), null, server.log());
  }
  await server.stop();
  const logs = await verifyAll(server.maps);
  assert.ok(logs.some((log) => log.file.endsWith("plain.qekl") && log.complete));
});

test("a damaged map is recovered from its log, explained and kept", async (t) => {
  const first = await startOnPlain();
  const editor = await BaseClient.join(first.wsUrl);
  await build(editor, 0);
  await first.stop();
  const cmap = path.join(first.maps, "plain.cmap");
  fs.truncateSync(cmap, 40);
  const damaged = fs.readFileSync(cmap);

  const [server, client] = await restart(t, first);
  assert.deepEqual(client.map, editor.map);
  await until(() => /plain\.cmap: the map is cut short.*recovered/.test(server.log()));
  const kept = fs.readdirSync(server.maps).find((name) => name.endsWith(".damaged"));
  assert.deepEqual(fs.readFileSync(path.join(server.maps, kept)), damaged);
});

test("newmap, and save over another map, leave backups that load", async (t) => {
  const [, client] = await restart(t, { folder: scratchFolder() }, { args: ["--bots", "0"] });
  const blocksAfter = async (request, answer) => {
    const maps = client.maps;
    await client.ask(request, answer);
    await client.until(() => client.maps > maps);
    await client.watch(10);
    return blocksIn(client.map, 2);
  };
  await build(client, 0);
  await client.ask(packet.saveMap("copy"), /^saved 'copy'; edits still go to 'default'$/);
  await build(client, 1);
  await client.ask(packet.saveMap("copy"), /'copy-bak1'/);
  assert.deepEqual(await blocksAfter(packet.newMap(), /^map reset to default.*'default-bak1'/), []);
  assert.deepEqual(await blocksAfter(packet.loadMap("copy-bak1"), /^loaded/), [0]);
  assert.deepEqual(await blocksAfter(packet.loadMap("default-bak1"), /^loaded/), [0, 1]);
});

test("qek replay map gives any moment of a log or a recording, with or without a vandal", async () => {
  const server = await startOnPlain();
  const ann = await BaseClient.join(server.wsUrl, { name: "Ann" });
  const mallory = await BaseClient.join(server.wsUrl, { name: "Mallory" });
  await build(ann, 0);
  mallory.send(packet.edit(EDIT.carve, [0, 0, 0], [1024, 1024, 1024]));
  await ann.until(() => !hasBlock(ann.map, 0));
  await build(mallory, 1);
  await build(ann, 2);
  await server.stop();

  const output = path.join(server.folder, "past.cmap");
  const replayMap = (file, ...args) => runQek(["replay", "map", file, ...args]);
  const blocksOf = async (file, ...args) => {
    const { code, stderr } = await replayMap(file, ...args, "-o", output);
    assert.equal(code, 0, stderr);
    return blocksIn(fs.readFileSync(output), 3);
  };
  const log = path.join(server.maps, "plain.qekl");
  const recording = path.join(server.recordings, fs.readdirSync(server.recordings)[0]);
  for (const file of [log, recording]) {
    assert.deepEqual(await blocksOf(file), [1, 2]);
    assert.deepEqual(await blocksOf(file, "--edit", "0"), []);
    assert.deepEqual(await blocksOf(file, "--edit", "1"), [0]);
    assert.deepEqual(await blocksOf(file, "--without", "Mallory"), [0, 2]);
    const identity = /(\w{16}) +Mallory +carve 0 0 0/.exec((await replayMap(file)).stdout)[1];
    assert.deepEqual(await blocksOf(file, "--without", identity), [0, 2]);

    const before = [fs.readFileSync(file), fs.readFileSync(output)];
    for (const args of ["--edit 5", "--tick 999999", "--without Nobody"]) {
      assert.equal((await replayMap(file, ...args.split(" "), "-o", output)).code, 2, args);
    }
    assert.equal((await replayMap(file, "-o", file)).code, 2);
    assert.deepEqual([fs.readFileSync(file), fs.readFileSync(output)], before);
  }
  const tick = Number(/tick (\d+)/.exec((await replayMap(recording)).stdout)[1]);
  assert.deepEqual(await blocksOf(recording, "--tick", String(tick - 1)), []);
  assert.deepEqual(await blocksOf(recording, "--tick", String(tick)), [0]);
});

test("logs that follow one another are one history, whose maps a running server loads", async (t) => {
  const server = await startOnPlain();
  t.after(() => server.stop());
  const client = await BaseClient.join(server.wsUrl);
  const log = path.join(server.maps, "plain.qekl");
  await build(client, 0);
  await until(() => hasBlock(fs.readFileSync(path.join(server.maps, "plain.cmap")), 0));
  const history = path.join(server.maps, "history");
  // A log that someone has touched is set aside, as a full one is.
  let n = 1;
  for (; !fs.existsSync(history); n++) {
    fs.utimesSync(log, 0, 0);
    await build(client, n);
  }
  await build(client, n);

  const old = path.join(history, fs.readdirSync(history)[0]);
  const output = ["-o", path.join(server.maps, "then.cmap")];
  const backwards = await runQek(["replay", "map", log, old, ...output]);
  assert.match(backwards.stderr, /does not start where the log before it ends/);
  assert.equal((await runQek(["replay", "map", old, log, "--edit", `${n}`, ...output])).code, 0);
  await client.ask(packet.loadMap("then"), /^loaded 'then'$/);
  await client.until(() => !hasBlock(client.map, n));
  assert.equal(blocksIn(client.map, n).length, n);
});

// These give the server a disk of its own, in a mount namespace that ends with it.
const onOwnDisk = (mount) => ["unshare", "-rm", "sh", "-c", `${mount} && exec "$@"`, "sh"];
const [unshare, ...probe] = onOwnDisk("mount -t tmpfs none .");
const canMount = spawnSync(unshare, [...probe, "true"], { cwd: scratchFolder() }).status === 0;
const skip = !canMount && "mount namespaces are not available";

test(
  "a full disk refuses edits with the reason, until there is room again",
  { skip },
  async (t) => {
    const wrapper = onOwnDisk("mkdir maps && mount -t tmpfs -o size=1m none maps");
    const options = { wrapper, args: ["--bots", "0"] };
    const [server, client] = await restart(t, { folder: scratchFolder() }, options);
    const maps = `/proc/${server.pid}/root${fs.realpathSync(server.maps)}`;
    const filler = path.join(maps, "filler");
    assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(2 << 20)), /ENOSPC/);

    // The log's last page has room for a few more.
    let n = 0;
    const isRefused = () => client.messages.some((text) => /No space left on device/.test(text));
    for (; !isRefused(); n++) {
      client.send(buildBlock(n));
      await client.watch(1);
    }
    await client.ask(packet.saveMap("copy"), /save failed.*No space left/);
    assert.ok(!hasBlock(client.map, n - 1));

    fs.rmSync(filler);
    await build(client, n);
    await verifyAll(maps);
    await until(() => fs.readFileSync(path.join(maps, "default.cmap")).equals(client.map));
  },
);

test("a read-only disk refuses edits with the reason, and play goes on", { skip }, async (t) => {
  const folder = scratchFolder();
  await buildMap(folder, "plain", "build 0 256 0 8 264 8\nbots 0\n");
  const wrapper = onOwnDisk("mount --bind maps maps && mount -o remount,bind,ro maps");
  const [server, client] = await restart(t, { folder }, { wrapper, args: ["--map", "plain"] });
  await client.ask(buildBlock(1), /Read-only file system/);
  await client.watch();
  assert.deepEqual(blocksIn(client.map, 2), [0]);
  await client.ask(packet.loadMap("default"), /^loaded 'default'/);
  await client.ask(buildBlock(1), /Read-only file system/);
  assert.equal(await server.stop(), 0);
});
