// Nothing that a player can ask for holds up the tick, on a map ten times the largest shipped one.
// The measure is the game thread's own processor time, which other programs do not lengthen.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient, EDIT, leafAt, packet } from "../../support/base_client.js";
import { scratchFolder, sourceFolder, startServer } from "../../support/server.js";
import { buildMap } from "./fixtures.js";
import { RawSocket } from "./raw.js";

const TICK_SECONDS = 1 / 60;

/** Small boxes scattered through the lower half of the world. */
function scatterScript(boxes) {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const box = () => {
    const min = [below(250) * 4, 96 + below(100) * 4, below(250) * 4];
    return `build ${min} ${min.map((value) => value + 4)} ${below(8)}\n`;
  };
  return Array.from({ length: boxes }, box).join("");
}

async function buildLargeMap(folder) {
  const shipped = path.join(sourceFolder, "maps");
  let usual = 0;
  for (const name of fs.readdirSync(shipped).filter((name) => name.endsWith(".edits"))) {
    const cmap = await buildMap(scratchFolder(), "map", fs.readFileSync(path.join(shipped, name)));
    usual = Math.max(usual, fs.statSync(cmap).size);
  }
  const { size } = fs.statSync(await buildMap(folder, "large", scatterScript(usual / 1.5)));
  assert.ok(size >= 10 * usual, `${size} against ${usual}`);
  return size;
}

test("no load, join, edit or save takes a tick's time", async (t) => {
  const folder = scratchFolder();
  t.diagnostic(`the map has ${await buildLargeMap(folder)} bytes`);
  const server = await startServer({ folder, args: ["--bots", "8"] });
  t.after(() => server.stop());
  const client = await BaseClient.join(server.wsUrl);
  const measure = async (name, action) => {
    await action();
    await client.watch(10);
    const longest = (await server.metrics()).qek_tick_cpu_seconds_max;
    t.diagnostic(`longest tick so far, after ${name}: ${(longest * 1000).toFixed(1)} ms`);
    assert.ok(longest < TICK_SECONDS, name);
  };
  const build = (min, max) => {
    client.send(packet.edit(EDIT.build, min, max));
    return client.until(() => leafAt(client.map, min).type === 1);
  };

  await measure("the start", () => {});
  await measure("a load", () => client.ask(packet.loadMap("large"), /^loaded/));
  await measure("15 joins at once", async () => {
    const joins = Array.from({ length: 15 }, () => RawSocket.upgraded(server.port));
    const others = await Promise.all(joins);
    await client.until(() => others.every(({ socket }) => socket.bytesRead > client.map.length));
    for (const other of others) other.hangUp();
  });
  await measure("500 small edits at once", () => {
    for (let x = 0; x < 998; x += 2)
      client.send(packet.edit(EDIT.build, [x, 200, 8], [x + 2, 202, 10]));
    return build([0, 900, 0], [2, 902, 2]);
  });
  await measure("a drag across the world", () => build([0, 256, 0], [1024, 264, 1024]));
  await measure("an edit too large", () =>
    client.ask(packet.edit(EDIT.carve, [2, 2, 2], [1022, 1022, 1022]), /refused/),
  );
  await measure("a save", () => client.ask(packet.saveMap("copy"), /^saved/));
  await measure("leaving the map", () => client.ask(packet.loadMap("default"), /^loaded/));
});
