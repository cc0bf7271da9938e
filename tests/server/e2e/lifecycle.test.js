// Starting and stopping `qek serve`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient, EDIT, leafAt, packet } from "../../support/base_client.js";
import { runQek, scratchFolder, startServer, until } from "../../support/server.js";
import { startOnPlain, verifyAll } from "./fixtures.js";

const serveIn = (folder, ...args) => runQek(["serve", ...args], { cwd: folder });

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} tells the players, saves everything and exits 0`, async (t) => {
    const server = await startOnPlain();
    t.after(() => server.stop());
    const client = await BaseClient.join(server.wsUrl);
    client.send(packet.edit(EDIT.build, [0, 16, 0], [8, 24, 8]));
    await client.until(() => client.maps === 2);
    server.stop(signal);
    assert.equal(await server.stop(signal), 0);
    assert.deepEqual(await client.closed(), { code: 1001, reason: "the server is stopping" });
    assert.deepEqual(fs.readFileSync(path.join(server.maps, "plain.cmap")), client.map);
    assert.ok((await verifyAll(server.recordings))[0].complete);

    const again = await startServer({ folder: server.folder, port: server.port });
    t.after(() => again.stop());
    assert.equal(leafAt((await BaseClient.join(again.wsUrl)).map, [0, 16, 0]).type, 1);
  });
}

test("the first boot writes default.cmap, and records nothing with nobody there", async () => {
  const server = await startServer({ args: ["--bots", "3"] });
  await until(() => fs.existsSync(path.join(server.maps, "default.cmap")));
  assert.equal(await server.stop(), 0);
  assert.equal(server.stdout, `Qek is at http://localhost:${server.port}/\n`);
  assert.ok(!fs.existsSync(server.recordings));
});

test("--bots overrides the map's own number", async (t) => {
  const server = await startOnPlain({ args: ["--bots", "3"] });
  t.after(() => server.stop());
  const client = await BaseClient.join(server.wsUrl);
  await client.until(() => client.players.size === 4);
  assert.equal((await server.metrics()).qek_bots, 3);
});

test("a port or a maps folder that is in use is refused, and nothing is written", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const folder = scratchFolder();
  const samePort = await serveIn(folder, "--port", String(server.port));
  assert.equal(samePort.code, 2);
  assert.match(samePort.stderr, new RegExp(`port ${server.port} is already in use`));
  const sameMaps = await serveIn(folder, "--port", "0", "--maps", server.maps);
  assert.equal(sameMaps.code, 2);
  assert.match(sameMaps.stderr, /another/);
  assert.deepEqual(fs.readdirSync(folder), []);
});

test("an unusable argument is named", async () => {
  const cases = [
    ["--port", "70000"],
    ["--bots", "9"],
    ["--max-players", "65"],
    ["--trusted-proxy", "nginx"],
    ["--allow-origin", "example.org"],
    ["--web", "nowhere"],
    ["--map", "nope", "--port", "0"],
  ];
  for (const args of cases) {
    const { code, stderr } = await serveIn(scratchFolder(), ...args);
    assert.equal(code, 2, stderr);
    assert.ok(stderr.includes(args[1]), stderr);
  }
});

test("a damaged map is explained and kept, at the start and in a game", async (t) => {
  const server = await startOnPlain();
  t.after(() => server.stop());
  const damaged = path.join(server.maps, "torn.cmap");
  const bytes = Buffer.concat([Buffer.from("CMAP\x02\x00\x0a")], 32);
  fs.writeFileSync(damaged, bytes);
  const client = await BaseClient.join(server.wsUrl);
  await client.ask(packet.loadMap("torn"), /torn.*(cut short|ends)/);
  await client.watch();
  await server.stop();

  const { code, stderr } = await serveIn(server.folder, "--port", "0", "--map", "torn");
  assert.equal(code, 2);
  assert.match(stderr, /torn.*(cut short|ends)/);
  assert.deepEqual(fs.readFileSync(damaged), bytes);
});

test("a log that nobody reads holds up neither the game nor the exit", async (t) => {
  const fifo = path.join(scratchFolder(), "log");
  execFileSync("mkfifo", [fifo]);
  const pipe = fs.openSync(fifo, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
  t.after(() => fs.closeSync(pipe));
  fs.writeSync(pipe, Buffer.alloc(1 << 20)); // takes as much as fills it
  const server = await startOnPlain({ wrapper: ["sh", "-c", 'exec "$@" 2>"$0"', fifo] });
  t.after(() => server.stop("SIGKILL"));
  await (await BaseClient.join(server.wsUrl)).watch();
  server.stop();
  await until(() => server.code === 0);
});
