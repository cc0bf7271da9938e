// Records on the real server: their routes, what survives, and what the command line makes of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { EditorClient } from "../../support/editor_client.js";
import { runQek, scratchFolder, startServer, until } from "../../support/server.js";
import { runAlongLane, verifyAll } from "./fixtures.js";

/** Gives what the server says of the run. */
async function runLane(server, name, options) {
  const client = await EditorClient.join(server.wsUrl, `secret of ${name}`, name);
  const verdict = await runAlongLane(client, options);
  client.socket.close();
  return verdict;
}

function boardUrl(server, map = "yard") {
  const url = new URL(server.url);
  url.pathname = `/records/${map}`;
  return url;
}

const boardOf = async (server) => (await fetch(boardUrl(server))).json();

async function download(server, { recording }) {
  const file = path.join(scratchFolder(), "run.qekr");
  const answer = await fetch(new URL(recording, boardUrl(server)));
  fs.writeFileSync(file, Buffer.from(await answer.arrayBuffer()));
  return file;
}

async function jsonOf(args) {
  const { code, stdout, stderr } = await runQek([...args, "--json"]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

test("an announced record survives kill -9 and a backup, and its recording proves it", async () => {
  const env = { QEK_ADMIN_PASSWORD: "sesame" };
  const first = await startYard({ script: LANE_SCRIPT, env });
  assert.deepEqual(await boardOf(first), []);
  assert.match(await runLane(first, "Slow", { idleTicks: 45 }), /ranked 1/);
  const copy = scratchFolder();
  const backup = await runQek(["backup", "--maps", first.maps, path.join(copy, "maps")]);
  assert.equal(backup.code, 0, backup.stderr);
  assert.match(await runLane(first, `"Zoë" <b>`), /ranked 1/);
  await first.stop("SIGKILL");

  const server = await startServer({ folder: first.folder, env });
  const board = await boardOf(server);
  assert.deepEqual(
    board.map(({ name }) => name),
    [`"Zoë" <b>`, "Slow"],
  );
  const files = await Promise.all(board.map((record) => download(server, record)));
  await verifyAll(...files);
  for (const [place, { name, milliseconds, splits }] of board.entries()) {
    const [run, ...others] = (await jsonOf(["replay", "info", files[place]])).runs;
    assert.deepEqual(
      [run.player, run.milliseconds, run.splits, run.clean],
      [name, milliseconds, splits, true],
    );
    assert.deepEqual([splits.length, others], [1, []]);
  }
  assert.ok(!fs.readFileSync(path.join(server.maps, "qek.sqlite")).includes("secret of"));

  const { gaps, same_course } = await jsonOf(["replay", "compare", ...files]);
  assert.ok(same_course);
  assert.equal(gaps.at(-1).lead, board[1].milliseconds - board[0].milliseconds);
  const { stdout } = await runQek(["replay", "compare", ...files]);
  assert.match(stdout, /^ *1 .* A gains 0:0[01]\.\d+ +A leads by/m);
  const nobody = await runQek(["replay", "compare", ...files, "--player-a", "Cy"]);
  assert.match(nobody.stderr, /no player called 'Cy' finishes a run/);

  const restored = await startServer({ folder: copy });
  assert.deepEqual(await boardOf(restored), [board[1]]);
  await Promise.all([server.stop(), restored.stop()]);
});

test("slow motion is not ranked, and an edit sets a record aside until it is undone", async (t) => {
  const server = await startYard({ script: LANE_SCRIPT });
  t.after(() => server.stop());
  assert.match(
    await runLane(server, "Crawl", { ticksPerSecond: 30 }),
    /not ranked: .*server's clock/,
  );
  await runLane(server, "Ann");
  const board = await boardOf(server);
  assert.equal(board.length, 1);

  const mapper = await EditorClient.join(server.wsUrl);
  mapper.command("rule move_speed 200");
  await until(async () => (await boardOf(server)).length === 0);
  await verifyAll(await download(server, board[0]));
  mapper.command("rule move_speed 280");
  await until(async () => (await boardOf(server)).length === 1);
  assert.deepEqual(await boardOf(server), board);
  mapper.socket.close();
});

test("records need the invite, and a request for nothing is told so", async (t) => {
  const server = await startYard({ script: LANE_SCRIPT, args: ["--private"] });
  t.after(() => server.stop());
  await runLane(server, "Ann");
  const [record] = await boardOf(server);
  await verifyAll(await download(server, record));
  const statusOf = async (url) => (await fetch(url)).status;
  assert.equal(await statusOf(new URL("/records/yard", server.url)), 403);
  assert.equal(await statusOf(new URL(record.recording.split("?")[0], boardUrl(server))), 403);
  for (const name of ["0000000000000001.qekr", "x.qekr", "a%2Fb", ""]) {
    assert.equal(await statusOf(boardUrl(server, name)), 404, name);
  }
});

test("the page is served while a board waits for the database", async (t) => {
  const server = await startYard({ script: LANE_SCRIPT });
  t.after(() => server.stop());
  const lock = `import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("CREATE TABLE notes (note)")  # the server does not read an empty file
database.execute("BEGIN EXCLUSIVE")
print(flush=True)
sys.stdin.read()`;
  const locker = spawn("python3", ["-c", lock, path.join(server.maps, "qek.sqlite")]);
  t.after(() => locker.kill());
  await once(locker.stdout, "data");

  let hasBoard = false;
  const board = boardOf(server).finally(() => (hasBoard = true));
  for (let visits = 0; visits < 3; ++visits) await (await fetch(server.url)).text();
  assert.ok(!hasBoard);
  locker.stdin.end();
  assert.deepEqual(await board, []);
});
