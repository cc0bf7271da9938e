// A server of many editing rooms is killed again and again. QEK_KILLS=100 gives the long run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BaseClient } from "../../support/base_client.js";
import { randomFrom, seedFor } from "../../support/seed.js";
import { startServer, until } from "../../support/server.js";
import { blocksIn, buildBlock } from "./blocks.js";
import { startOnPlain, verifyAll } from "./fixtures.js";

const KILLS = Number(process.env.QEK_KILLS ?? 3);
const ROOMS_AT_ONCE = 12;
const NEW_ROOMS_EACH_TIME = 2;

/** A room, and what its clients have been told of it. */
class EditedRoom {
  wasEntered = false;
  client = undefined;
  sent = 0;
  seen = [];

  constructor(name) {
    this.name = name;
  }

  /** Builds until the server goes, which may be before the room has opened. */
  async edit(server) {
    const url = `${server.wsUrl}?room=${this.name}&map=plain`;
    const client = await BaseClient.connect(url).catch(() => null);
    if (!client) return;
    const editing = setInterval(() => client.map && client.send(buildBlock(this.sent++)), 15);
    this.client = client;
    await client.closed();
    clearInterval(editing);
    this.wasEntered ||= client.id !== 0;
    if (client.map) this.seen = [...new Set([...this.seen, ...blocksIn(client.map, this.sent)])];
  }

  async check(server) {
    const client = await BaseClient.connect(`${server.wsUrl}?room=${this.name}`);
    const kept = new Set(blocksIn(await client.until(() => client.map), this.sent));
    await client.leave();
    const lost = this.seen.filter((block) => !kept.has(block));
    assert.deepEqual(lost, [], `edits were lost in ${this.name}`);
  }
}

test("after kill -9, every room that was entered is there, with every edit seen", async (t) => {
  const random = randomFrom(seedFor(t));
  const rooms = [];
  const addRoom = () => rooms[rooms.push(new EditedRoom(`room-${rooms.length}`)) - 1];
  let server = await startOnPlain();
  t.after(() => server.stop());
  while (rooms.length < ROOMS_AT_ONCE) addRoom();

  for (let kill = 0; kill < KILLS; kill++) {
    const busy = rooms.slice(-ROOMS_AT_ONCE);
    for (const room of busy) room.client = undefined;
    const editing = busy.map((room) => room.edit(server));
    await until(() => busy.every((room) => room.client?.maps > 1));
    // A .cmap is replaced about a second after an edit, so some kills fall on each side of that.
    await sleep(random() * 1400);
    // These are killed as they open, or as they copy the library's map.
    const late = Array.from({ length: NEW_ROOMS_EACH_TIME }, addRoom);
    editing.push(...late.map((room) => room.edit(server)));
    await sleep(random() * 150);
    assert.equal(await server.stop("SIGKILL"), "SIGKILL");
    assert.doesNotMatch(server.log(), /damaged|differs/);
    await Promise.all(editing);

    server = await startServer({ folder: server.folder });
    const listed = (await (await fetch(new URL("rooms", server.url))).json()).map((r) => r.name);
    const missing = rooms.filter((room) => room.wasEntered && !listed.includes(room.name));
    assert.deepEqual(
      missing.map((room) => room.name),
      [],
    );
    const entered = [...busy, ...late].filter((room) => room.wasEntered);
    await Promise.all(entered.map((room) => room.check(server)));
  }

  const edited = rooms.filter((room) => room.seen.length > 0);
  for (const room of edited) await room.check(server);
  assert.equal(await server.stop(), 0, server.log());
  const logs = await verifyAll(server.maps);
  assert.ok(edited.length >= ROOMS_AT_ONCE && logs.length >= edited.length);
  const edits = edited.reduce((sum, room) => sum + room.seen.length, 0);
  t.diagnostic(`${KILLS} kills, ${edited.length} rooms, ${edits} edits seen and kept`);
});
