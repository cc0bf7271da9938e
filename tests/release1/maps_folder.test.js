// Release 1's server is killed in the middle of editing. Each build then starts on a copy of what it
// left, and today's must find there what release 1 finds.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { ConsoleClient, verifyAll } from "../server/e2e/fixtures.js";
import { BaseClient, EDIT, leafAt, packet } from "../support/base_client.js";
import { qek, scratchFolder, startServer, until } from "../support/server.js";
import { assertKeeps, assertSameJson, jsonLines } from "./answers.js";
import { output, release1Qek, withBoth } from "./release1.js";

const MAP_CHANGED = 0x25;
const CURRENT = "yard";

const blockAt = (n) => [16 + 32 * (n % 30), 512, 16 + 32 * Math.floor(n / 30)];
const hasBlock = (cmap, n) => leafAt(cmap, blockAt(n)).type === 1;
const namesOfMaps = (folder) =>
  fs
    .readdirSync(path.join(folder, "maps"))
    .filter((file) => file.endsWith(".cmap"))
    .map((file) => path.parse(file).name);

/** The folder that release 1 left, and how many blocks it had told its players of. */
const left = { folder: "", blocks: 0 };

/** Fills the folder with edited maps, a copy and a backup. */
async function useEveryKindOfFile(server, admin) {
  const swarm = ["swarm", server.url, "--script", "edit", "--clients", "2", "--edit-rate", "50"];
  await output(release1Qek, ...swarm, "--seconds", "1");
  await admin.run("save copy", /saved/);
  await admin.run("newmap", /default/);
  await admin.run(`blankmap ${CURRENT}`, new RegExp(CURRENT));
  await output(release1Qek, ...swarm, "--seconds", "1");
}

/** Ends with a rule and a block that only the edit log holds. */
async function killWhileTheFilesLag(server, admin) {
  const changes = [];
  admin.socket.on("message", (bytes) => bytes[0] === MAP_CHANGED && changes.push(bytes));
  await until(async () => {
    const min = blockAt(left.blocks++);
    const max = min.map((value) => value + 16);
    await admin.run(`rule gravity ${400 + left.blocks}`, /gravity/);
    admin.socket.send(packet.edit(EDIT.build, min, max));
    const corner = Buffer.from(Int32Array.from(min).buffer);
    await until(() => changes.some((bytes) => bytes.includes(corner)));
    // Held still, so that the files cannot catch up between the look and the kill.
    process.kill(server.pid, "SIGSTOP");
    const cmap = fs.readFileSync(path.join(server.maps, `${CURRENT}.cmap`));
    if (!hasBlock(cmap, left.blocks - 1)) return true;
    process.kill(server.pid, "SIGCONT");
  });
  assert.equal(await server.stop("SIGKILL"), "SIGKILL");
}

before(async () => {
  const server = await startServer({ program: release1Qek, args: ["--private"] });
  left.folder = server.folder;
  const admin = await ConsoleClient.connect(server.wsUrl, { name: "Ann", token: "ann" });
  await useEveryKindOfFile(server, admin);
  await killWhileTheFilesLag(server, admin);
});

function copyOfWhatWasLeft() {
  const folder = scratchFolder();
  fs.cpSync(left.folder, folder, { recursive: true });
  return folder;
}

/** Starts a server on the folder, and gives what its players find there. */
async function visit(program, folder) {
  const server = await startServer({ program, folder, args: ["--private"] });
  const { map: resumed } = await BaseClient.join(server.wsUrl);
  const admin = await ConsoleClient.connect(server.wsUrl);
  const gravity = /gravity (\d+)/.exec(await admin.run("rule gravity", /gravity/))[1];
  const maps = {};
  for (const name of namesOfMaps(left.folder)) {
    await admin.run(`load ${name}`, new RegExp(`'${name}'`));
    const { map: world } = await BaseClient.join(server.wsUrl);
    maps[name] = { world: world.toString("base64") };
  }
  assert.equal(await server.stop(), 0);
  assert.doesNotMatch(server.log(), /damaged/);
  for (const [name, map] of Object.entries(maps)) {
    const cmap = path.join(folder, "maps", `${name}.cmap`);
    map.saved = await output(program, "map", "script", cmap);
  }
  return { invite: new URL(server.url).search, resumed: resumed.toString("base64"), gravity, maps };
}

/** Every edit in the folder's logs, those that were set aside included. */
async function loggedEdits(folder) {
  const edits = [];
  for (const { file, edits: count } of await verifyAll(path.join(folder, "maps"))) {
    if (count > 0) edits.push(...jsonLines(await output(qek, "replay", "map", file, "--json")));
  }
  return edits.map((edit) => JSON.stringify(edit)).sort();
}

test("today's server resumes with every edit that was announced, every map and the invite", async () => {
  const folders = { [release1Qek]: copyOfWhatWasLeft(), [qek]: copyOfWhatWasLeft() };
  const [then, now] = await withBoth((program) => visit(program, folders[program]));

  const resumed = Buffer.from(now.resumed, "base64");
  for (let n = 0; n < left.blocks; n++) assert.ok(hasBlock(resumed, n), `block ${n} is lost`);
  assert.equal(now.gravity, String(400 + left.blocks));
  assert.deepEqual(Object.keys(then.maps).sort(), ["copy", "default", "default-bak1", CURRENT]);
  assertKeeps(now, then);
  assert.deepEqual(await loggedEdits(folders[qek]), await loggedEdits(left.folder));
});

test("a log that ends in half a block loses only that block", async () => {
  const [then, now] = await withBoth((program) => {
    const folder = copyOfWhatWasLeft();
    const log = path.join(folder, "maps", `${CURRENT}.qekl`);
    fs.truncateSync(log, fs.statSync(log).size - 20);
    return visit(program, folder);
  });
  assert.ok(!hasBlock(Buffer.from(now.resumed, "base64"), left.blocks - 1));
  assert.equal(now.gravity, String(400 + left.blocks));
  assertKeeps(now, then);
});

test("its edit logs and its unfinished recording verify, and read as they did", async () => {
  const files = await assertSameJson(["replay", "verify", left.folder]);
  assert.ok(files.some(({ file, complete }) => file.endsWith(".qekr") && !complete));
  for (const { file, ticks } of files) {
    await assertSameJson(["replay", "info", file]);
    if (ticks > 0) await assertSameJson(["replay", "map", file]);
  }
});
