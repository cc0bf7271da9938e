// One fleet under editing and racing clients, which meets each kind of failure in turn.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { Fleet } from "../../support/fleet.js";
import { PASSWORD, Postgres, skipWithoutPostgres } from "../../support/postgres.js";
import { scratchFolder, until } from "../../support/server.js";
import { blocksIn, hasBlock } from "../e2e/blocks.js";
import { verifyAll } from "../e2e/fixtures.js";
import { Builders, Racers, build, joinAt } from "./clients.js";

/** Far from those of the builders. */
const STALE_BLOCK = 40_000;

describe("a fleet of three", { skip: skipWithoutPostgres }, () => {
  let postgres, fleet, builders, racers, crowd;

  /** Waits until every room has had an edit or a record announced. */
  async function untilAllGoOn() {
    const counts = crowd.map((each) => each.announced.length);
    const stuck = () => crowd.filter((each, i) => each.announced.length === counts[i]);
    await until(() => stuck().length === 0, 120_000).catch((cause) => {
      throw new Error(`${stuck().map((each) => each.room)} did not go on\n${fleet.log()}`, {
        cause,
      });
    });
  }
  const stopCrowd = () =>
    Promise.all(crowd.flatMap((each) => each.visitors.map((one) => one.stop())));

  before(async () => {
    postgres = await Postgres.create();
    fleet = await Fleet.start(postgres, { args: ["--max-rooms", "3"] });
    builders = ["main", "den", "attic"].map((room) => new Builders(fleet.router.wsUrl, room));
    racers = ["track", "field"].map((room) => new Racers(fleet.router.wsUrl, room));
    crowd = [...builders, ...racers];
    await untilAllGoOn();
  });

  after(async () => {
    await stopCrowd();
    await fleet.stop();
    await postgres.stop();
  });

  it("moves the rooms of a server that is killed", async () => {
    const killed = await fleet.holderOf("main");
    await fleet.remove(killed, "SIGKILL");
    await fleet.holderOf("main");
    await untilAllGoOn();
    await fleet.add(killed.port);
  });

  it("takes nothing from a server that wakes after its lease", async () => {
    const frozen = await fleet.holderOf("den");
    const stale = await joinAt(frozen, "room=den", "Stale");
    process.kill(frozen.pid, "SIGSTOP");
    const answer = build(stale, STALE_BLOCK);
    await until(async () => (await fleet.holderOf("den")) !== frozen);
    await untilAllGoOn();
    process.kill(frozen.pid, "SIGCONT");
    assert.match(await answer, /moved to another server|closed/);
    await stale.closed;
    await until(() => /room den: this room has moved/.test(frozen.log()));
  });

  it("plays on while the database is away, refuses edits, and recovers", async () => {
    const url = `${fleet.router.wsUrl}?room=attic`;
    const watcher = await until(() => BaseClient.join(url).catch(() => null));
    await postgres.stop();
    const refusal = "the edit could not be saved: the database cannot be reached";
    await until(() => builders.every((each) => each.refusals.includes(refusal)));
    await watcher.watch(60);
    const status = async (route) => (await fetch(new URL(route, fleet.router.url))).status;
    assert.deepEqual(
      await Promise.all(["", "healthz", "rooms", "records/lane"].map(status)),
      [200, 200, 200, 503],
    );
    const newcomer = await BaseClient.connect(`${fleet.router.wsUrl}?room=new`);
    assert.equal((await newcomer.closed()).code, 1013);
    assert.match(newcomer.closure.reason, /the database cannot be reached/);

    await postgres.start();
    await untilAllGoOn();
    await watcher.watch();
    await watcher.leave();
  });

  it("has a server hand its rooms over on SIGTERM", async () => {
    const leaving = await fleet.holderOf("attic");
    assert.equal(await fleet.remove(leaving, "SIGTERM"), 0, leaving.log());
    const servers = await fleet.query("SELECT address FROM servers");
    assert.ok(!servers.flat().includes(`127.0.0.1:${leaving.port}`));
    const orphans =
      "SELECT room FROM leases WHERE server NOT IN (SELECT id FROM servers UNION SELECT '')";
    assert.deepEqual(await fleet.query(orphans), []);
    await untilAllGoOn();
  });

  it("has lost nothing that was announced, and every log verifies", async (t) => {
    await stopCrowd();
    for (const server of fleet.servers) {
      const board = await (await fetch(new URL("records/lane", server.url))).json();
      const kept = board.map((record) => record.name);
      assert.deepEqual(
        racers.flatMap((each) => each.announced).filter((name) => !kept.includes(name)),
        [],
      );
    }
    assert.deepEqual(await fleet.stop(), [0, 0], fleet.log());
    assert.ok(!fleet.log().includes(PASSWORD));

    const [maps, recordings] = ["maps", "recordings"].map((name) =>
      path.join(scratchFolder(), name),
    );
    await fleet.admin("copy-out", "--maps", maps, "--recordings", recordings);
    const reports = await verifyAll(maps, recordings);
    assert.ok(reports.length > builders.length + racers.length);
    for (const { room, sent, announced } of builders) {
      const cmap = fs.readFileSync(
        path.join(maps, room === "main" ? "" : `rooms/${room}`, "yard.cmap"),
      );
      const kept = new Set(blocksIn(cmap, sent));
      assert.deepEqual(
        announced.filter((block) => !kept.has(block)),
        [],
        room,
      );
      assert.ok(!hasBlock(cmap, STALE_BLOCK));
    }
    const count = (list) => list.reduce((sum, each) => sum + each.announced.length, 0);
    t.diagnostic(`${count(builders)} edits, ${count(racers)} records, ${reports.length} files`);
  });
});
