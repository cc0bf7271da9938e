// What `qek serve` costs under load from `qek swarm`, on loopback. Linux only.
// Usage: [QEK_BUILD=build] node bench/server.js [PATTERN [SECONDS]]
// PATTERN picks rows by name, and SECONDS replaces the time for which each is measured.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildMap } from "../tests/server/e2e/fixtures.js";
import { BaseClient, EDIT, KEY, packet } from "../tests/support/base_client.js";
import { runQek, scratchFolder, startServer, until } from "../tests/support/server.js";
import { ARENA, tenArenas } from "./arenas.js";
import { megabytes, p99, rise } from "./metrics.js";
import { tablePrinter } from "./table.js";

/**
 * @typedef {import("./metrics.js").Server} Server
 * @typedef {import("./metrics.js").Figures} Figures
 * @typedef {(server: Server, clients: number, seconds: number) => Promise<Figures>} Load
 */

const SETTLING_SECONDS = 0.5; // of play before a measurement, and after it
// In a real fight of 64 most are dead at any moment, and so cost little.
const NO_DEATHS = "\nrule splash_damage 0\nrule direct_bonus 0\nrule fire_interval 0.5\n";
const STATE = 0x02;

/** @param {string[]} args @returns {Load} */
const swarm =
  (...args) =>
  async (server, clients, seconds) => {
    const sizes = ["--clients", String(clients), "--seconds", String(seconds)];
    const { code, stdout, stderr } = await runQek([
      "swarm",
      server.url,
      "--json",
      ...sizes,
      ...args,
    ]);
    assert.equal(code, 0, stdout + stderr);
    return JSON.parse(stdout);
  };

/** Each sends an INPUT every tick, as the original client does, and a FIRE twice a second. @type {Load} */
async function baseClients(server, count, seconds) {
  const joins = Array.from({ length: count }, () => BaseClient.join(server.wsUrl));
  const clients = await Promise.all(joins);
  const arrivals = clients.map(stateArrivals);
  const began = performance.now();
  // Real clients keep no step with one another, so the server is woken all through a tick.
  for (let turn = 0; turn < seconds * 60 * count; turn++) {
    const early = began + (turn * 1000) / 60 / count - performance.now();
    if (early > 0) await sleep(early);
    const [tick, index] = [Math.floor(turn / count), turn % count];
    const yaw = index + tick / 30;
    clients[index].hold({ yaw, keys: KEY.forward });
    if ((tick + index) % 30 === 0) clients[index].send(packet.fire({ yaw }));
  }
  await Promise.all(clients.map((client) => client.leave()));
  const intervals = arrivals.flatMap((times) => times.slice(1).map((at, i) => at - times[i]));
  intervals.sort((a, b) => a - b);
  return {
    snapshot_interval_ms: intervals.reduce((sum, ms) => sum + ms) / intervals.length,
    snapshot_interval_p99_ms: intervals[Math.floor(intervals.length * 0.99)],
  };
}

/**
 * A list that gains the time of each STATE as it comes. The client stops decoding packets, which
 * for 64 would make this script the bottleneck.
 * @param {BaseClient} client
 */
function stateArrivals(client) {
  /** @type {number[]} */
  const times = [];
  client.socket.removeAllListeners("message").on("message", (/** @type {Buffer} */ bytes) => {
    if (bytes[0] === STATE) times.push(performance.now());
  });
  return times;
}

/** Makes 2,000 small edits all over the arena, in the bursts that two players are allowed. @param {Server} server */
async function scatterEdits(server) {
  let seed = 1;
  const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  for (const total of [1000, 2000]) {
    const client = await BaseClient.join(server.wsUrl);
    for (let edit = 0; edit < 1000; edit++) {
      const min = [below(32) * 8, below(32) * 8, below(32) * 8];
      const max = min.map((value) => value + 8);
      client.send(packet.edit(EDIT.build, min, max, { material: below(8) }));
    }
    await until(async () => (await server.metrics()).qek_edits_total === total);
    await client.leave();
  }
}

/**
 * @param {{clients: number, seconds: number, load: Load, map?: string,
 *   prepare?: (server: Server) => Promise<void>}} row
 */
async function measure({ clients, seconds, load, map = ARENA + NO_DEATHS, prepare }) {
  const folder = scratchFolder();
  await buildMap(folder, "default", map);
  const server = await startServer({ folder, args: ["--max-players", "64", "--bots", "0"] });
  await prepare?.(server);
  const playingSeconds = seconds + 3 * SETTLING_SECONDS;
  const [report, metrics] = await Promise.all([
    load(server, clients, playingSeconds),
    until(async () => (await server.metrics()).qek_players === clients)
      .then(() => sleep(SETTLING_SECONDS * 1000))
      .then(() => rise(server, seconds)),
  ]);
  assert.equal(metrics.qek_players, 0, "clients left during the measurement");
  const peak = megabytes(server, "VmHWM");
  assert.equal(await server.stop(), 0, server.log());

  const mapBytes = fs.statSync(path.join(server.maps, "default.cmap")).size;
  const bytesPerSecond = metrics.qek_sent_bytes_total / metrics.seconds / clients;
  const editsPerSecond = report.edits_received / clients / playingSeconds;
  return {
    map: `${(mapBytes / 1000).toFixed(0)} KB`,
    CPU: `${((100 * metrics.process_cpu_seconds_total) / metrics.seconds).toFixed(1)}%`,
    stolen: `${((100 * metrics.stolen_seconds) / metrics.seconds).toFixed(1)}%`,
    "peak memory": `${peak.toFixed(1)} MB`,
    "tick p99": p99(metrics, "qek_tick_seconds"),
    "with input": p99(metrics, "qek_tick_cpu_seconds"),
    "STATE, p99": `${report.snapshot_interval_ms.toFixed(0)}, ${report.snapshot_interval_p99_ms.toFixed(0)} ms`,
    "to a client": `${(bytesPerSecond / 1000).toFixed(1)} KB/s`,
    "edits/s": editsPerSecond ? editsPerSecond.toFixed(0) : "",
    "bytes/edit": editsPerSecond
      ? (report.bytes_down_per_client_second / editsPerSecond).toFixed(1)
      : "",
  };
}

const fight = swarm("--script", "fight");
const edit = swarm("--script", "edit", "--edit-rate", "200");
// Ten seconds hold one of the recording's keyframes.
const ROWS = {
  "4 extended": { clients: 4, seconds: 4, load: fight },
  "16 extended": { clients: 16, seconds: 4, load: fight },
  "32 extended": { clients: 32, seconds: 4, load: fight },
  "64 extended": { clients: 64, seconds: 10, load: fight },
  "64 extended, map x10": { clients: 64, seconds: 10, load: fight, map: tenArenas() + NO_DEATHS },
  "64 extended, deaths": { clients: 64, seconds: 10, load: fight, map: ARENA },
  "4 base": { clients: 4, seconds: 4, load: baseClients },
  "16 base": { clients: 16, seconds: 4, load: baseClients },
  "32 base": { clients: 32, seconds: 4, load: baseClients },
  "64 base": { clients: 64, seconds: 10, load: baseClients },
  "16 editing": { clients: 16, seconds: 10, load: edit, prepare: scatterEdits },
};

const [pattern = "", seconds] = process.argv.slice(2);
const print = tablePrinter();
for (const [name, row] of Object.entries(ROWS)) {
  if (!new RegExp(pattern).test(name)) continue;
  print(name, await measure({ ...row, seconds: Number(seconds ?? row.seconds) }));
}
