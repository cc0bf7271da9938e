// What a fleet asks of PostgreSQL, and how long the page is away when a server goes. Linux only.
// Usage: [QEK_BUILD=build] node bench/fleet.js [costs|failures [TIMES]]

import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { build, join } from "../tests/server/fleet/clients.js";
import { startYard } from "../tests/support/arena.js";
import { joinGame, launchBrowser } from "../tests/support/browser.js";
import { Fleet } from "../tests/support/fleet.js";
import { Postgres } from "../tests/support/postgres.js";
import { until } from "../tests/support/server.js";
import { tablePrinter } from "./table.js";

const ROOMS = 60;
const EDITS_IN_EACH = 50;
const SECONDS = 10;
const PLAYERS_IN_A_ROOM = 8;

/** @type {(count: number, make: (index: number) => Promise<any>) => Promise<any[]>} */
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];

/** Nanoseconds on a processor, for each of its processes. @param {Postgres} postgres */
function processorTimes({ program: { pid } }) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const read = (/** @type {string} */ each) => {
    try {
      return parseInt(fs.readFileSync(`/proc/${each}/schedstat`, "utf8"));
    } catch {
      return 0; // it has just ended
    }
  };
  return new Map([String(pid), ...children].map((each) => [each, read(each)]));
}

/**
 * The database's processor time, log and growth while `work` runs, for each of `count` things.
 * @param {Fleet} fleet @param {number} count @param {() => Promise<unknown>} work
 */
async function costOf(fleet, count, work) {
  const sql = "SELECT pg_current_wal_insert_lsn() - '0/0', pg_database_size(current_database())";
  const [before] = await fleet.query(sql);
  const began = processorTimes(fleet.postgres);
  await work();
  let nanoseconds = 0;
  for (const [pid, time] of processorTimes(fleet.postgres)) {
    nanoseconds += Math.max(time - (began.get(pid) ?? 0), 0);
  }
  const [after] = await fleet.query(sql);
  const bytes = (/** @type {number} */ i) => `${((+after[i] - +before[i]) / count).toFixed(0)} B`;
  return { CPU: `${(nanoseconds / 1e6 / count).toFixed(2)} ms`, WAL: bytes(0), stored: bytes(1) };
}

/** From sending an edit to hearing of it, at any moment of the tick. @param {string} url */
async function roundTrips(url) {
  const client = await join(url, "Builder");
  const trips = [];
  for (let block = 0; block < 200; block++) {
    await sleep(Math.random() * 17);
    const began = performance.now();
    assert.equal(await build(client, block), "");
    trips.push(performance.now() - began);
  }
  client.socket.close();
  const at = (/** @type {number} */ share) => `${quantile(trips, share).toFixed(1)} ms`;
  return { median: at(0.5), p99: at(0.99) };
}

/** @param {Postgres} postgres */
async function measureCosts(postgres) {
  const fleet = await Fleet.start(postgres, { size: 1 });
  const [server] = fleet.servers;
  const alone = await startYard();
  const printTrip = tablePrinter();
  printTrip("an edit, on disk", await roundTrips(alone.wsUrl));
  printTrip("in a fleet", await roundTrips(fleet.router.wsUrl));
  await alone.stop();

  const print = tablePrinter();
  /** @type {(name: string, count: number, work: () => Promise<unknown>) => Promise<void>} */
  const row = async (name, count, work) => print(name, await costOf(fleet, count, work));
  const wait = () => sleep(SECONDS * 1000);
  const enterAll = (/** @type {string} */ name) =>
    times(ROOMS, (i) => join(`${fleet.router.wsUrl}?room=room${i}&map=yard`, `${name}${i}`));
  /** @type {any[]} */
  let clients = [];
  await row("a server, a second", SECONDS, wait);
  await row("creating a room", ROOMS, async () => (clients = await enterAll("first")));
  await row("its first edit", ROOMS, () => times(ROOMS, (i) => build(clients[i], 0)));
  await row("each later edit", ROOMS * EDITS_IN_EACH, () =>
    times(ROOMS, async (i) => {
      for (let block = 1; block <= EDITS_IN_EACH; block++) {
        await sleep(Math.random() * 100);
        assert.equal(await build(clients[i], block), "");
      }
    }),
  );
  await row(`with ${ROOMS} rooms, a s`, SECONDS, wait);
  await row("a visit", ROOMS, async () => {
    const visitors = await enterAll("visitor");
    await sleep(1500);
    for (const visitor of visitors) visitor.socket.close();
    await sleep(1500);
  });
  for (const client of clients) client.socket.close();
  await row("a room's sleep", ROOMS, async () => {
    await until(async () => (await server.metrics()).qek_rooms_awake === 0);
  });
  await row("waking it", ROOMS, async () => (clients = await enterAll("first")));
  for (const client of clients) client.socket.close();

  // What each server of a large fleet reads: everyone's leases, and the list of rooms.
  await fleet.query(`
    INSERT INTO rooms SELECT 'far' || n, 'yard', 1, 1, '', 2e9 FROM generate_series(1, 9900) n;
    INSERT INTO files (room, kind, name, bytes, written_ms)
      SELECT name, 'log', 'yard', 0, 0 FROM rooms WHERE name LIKE 'far%';
    INSERT INTO servers SELECT n, '127.0.0.1:1', '', 0, 'infinity' FROM generate_series(0, 19) n;
    INSERT INTO leases (room, server, players)
      SELECT 'far' || n, CASE WHEN n <= 1250 THEN (n % 20)::text ELSE '' END, ${PLAYERS_IN_A_ROOM}
      FROM generate_series(1, 9900) n;
    ANALYZE`);
  await row("among 1,250, a s", SECONDS, async () => {
    for (let second = 0; second < SECONDS; second++) {
      await Promise.all([sleep(1000), fetch(new URL("rooms", server.url)).then((r) => r.json())]);
    }
  });
  await fleet.stop();
}

/** From the signal until the page's player is alive on another server. @param {Postgres} postgres @param {number} count */
async function measureFailures(postgres, count) {
  const fleet = await Fleet.start(postgres);
  const browser = await launchBrowser();
  const player = await joinGame(browser, `${fleet.router.url}#room=home&map=yard`, "Page");
  const print = tablePrinter();
  for (const signal of /** @type {const} */ (["SIGTERM", "SIGKILL", "SIGSTOP"])) {
    const seconds = [];
    while (seconds.length < count) {
      await player.teleport([200, 16, 200]);
      const lost = await fleet.holderOf("home");
      const others = fleet.servers.filter((each) => each !== lost);
      await sleep(1000 + Math.random() * 1000); // so that it falls anywhere between two reports
      const began = performance.now();
      process.kill(lost.pid, signal);
      await until(async () =>
        (await times(2, (i) => others[i].metrics())).some((m) => m.qek_players),
      );
      await player.until((/** @type {any} */ { me }) => me && me.position[0] !== 200);
      seconds.push((performance.now() - began) / 1000);
      await fleet.remove(lost, "SIGKILL");
      await fleet.add(lost.port);
    }
    const at = (/** @type {number} */ share) => `${quantile(seconds, share).toFixed(1)} s`;
    print(signal, { median: at(0.5), "at worst": at(1) });
  }
  await browser.close();
  await fleet.stop();
}

const [part, count = "5"] = process.argv.slice(2);
const postgres = await Postgres.create([]);
if (part !== "failures") await measureCosts(postgres);
if (part !== "costs") await measureFailures(postgres, Number(count));
await postgres.stop();
