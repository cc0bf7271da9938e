// The server's recordings: on disk, and over HTTP.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { scratchFolder, startServer, until } from "../../support/server.js";
import { startOnPlain, verifyAll } from "./fixtures.js";
import { get } from "./raw.js";

const listed = async (server) => JSON.parse((await get(server.port, "/recordings")).text);

test("each visit makes a recording, which is offered once it is finished", async (t) => {
  const server = await startOnPlain();
  t.after(() => server.stop());
  await (await BaseClient.join(server.wsUrl)).leave();
  const [first] = await until(async () => (await listed(server)).length && listed(server));
  const { body } = await get(server.port, `/recordings/${first.name}`);
  assert.deepEqual(body, fs.readFileSync(path.join(server.recordings, first.name)));
  assert.equal(body.length, first.bytes);

  const client = await BaseClient.join(server.wsUrl);
  const [, second] = await until(() =>
    server.log().match(/recording to .*\n[^]*recording to .*\/(.*)/),
  );
  assert.deepEqual(await listed(server), [first]);
  assert.equal((await get(server.port, `/recordings/${second}`)).status, 404);
  await client.leave();
  await until(async () => (await listed(server)).length === 2);
  assert.equal((await listed(server))[0].name, second);
  assert.ok((await verifyAll(server.recordings)).every(({ complete }) => complete));
});

test("with a password, recordings need it, and guessing is stopped", async (t) => {
  const password = "pässword %20";
  const server = await startServer({ env: { QEK_ADMIN_PASSWORD: password } });
  t.after(() => server.stop());
  const large = randomBytes(3 << 20);
  fs.mkdirSync(server.recordings);
  fs.writeFileSync(path.join(server.recordings, "large.qekr"), large);
  const fetchWith = (guess) =>
    get(server.port, "/recordings/large.qekr", {
      Authorization: `Bearer ${encodeURIComponent(guess)}`,
    });
  assert.equal((await get(server.port, "/recordings")).status, 401);
  assert.ok((await fetchWith(password)).body.equals(large));
  for (let i = 0; i < 5; i++) assert.equal((await fetchWith(`guess ${i}`)).status, 401);
  assert.equal((await fetchWith(password)).status, 429);
});

test("--recordings-budget deletes the oldest of the server's own files", async (t) => {
  const recordings = scratchFolder();
  const names = ["keep.qekr", "2001-01-01_00-00-00.qekr", "2002-01-01_00-00-00.qekr"];
  for (const name of names) fs.writeFileSync(path.join(recordings, name), Buffer.alloc(600_000));
  const args = ["--recordings", recordings, "--recordings-budget", "1"];
  const server = await startOnPlain({ args });
  t.after(() => server.stop());
  await BaseClient.join(server.wsUrl);
  await server.stop();
  const exists = names.map((name) => fs.existsSync(path.join(recordings, name)));
  assert.deepEqual(exists, [true, false, true]);
});

test("when recordings cannot be written, the log says why and play goes on", async (t) => {
  const server = await startOnPlain({ args: ["--recordings", "plain.edits/recordings"] });
  t.after(() => server.stop());
  const client = await BaseClient.join(server.wsUrl);
  await until(() => /recording has stopped.*Not a directory/.test(server.log()));
  await client.watch();
  assert.equal(await server.stop(), 0);
});
