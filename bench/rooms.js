// What rooms cost `qek serve`, under `qek swarm --rooms`, on loopback. Linux only.
// Usage: [QEK_BUILD=build] node bench/rooms.js [ROOMS,ROOMS... [SECONDS]]

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BaseClient, packet } from "../tests/support/base_client.js";
import { qek, sourceFolder, startProgram, startServer, until } from "../tests/support/server.js";
import { megabytes, p99, rise } from "./metrics.js";
import { tablePrinter } from "./table.js";

/** @typedef {import("./metrics.js").Server} Server */

const PLAYERS_IN_A_ROOM = 8;
const SETTLING_SECONDS = 3; // in which the bots find their way about each map
const STATE = 0x02;
const SHIPPED_MAPS = fs
  .readdirSync(path.join(sourceFolder, "maps"))
  .filter((file) => file.endsWith(".edits"))
  .map((file) => path.basename(file, ".edits"));

/**
 * From asking for a room that does not exist to being alive in it, with its map.
 * @param {Server} server @param {string} map
 */
async function millisecondsToPlay(server, map) {
  const began = performance.now();
  const client = await BaseClient.connect(`${server.wsUrl}?room=new-${map}&map=${map}`);
  client.send(packet.hello("newcomer"));
  await new Promise((resolve, reject) => {
    client.socket.on("close", () => reject(new Error(client.closure.reason)));
    client.socket.on("message", (/** @type {Buffer} */ bytes) => {
      if (bytes[0] === STATE && client.map && client.me?.hp > 0) resolve(undefined);
    });
  });
  const milliseconds = performance.now() - began;
  await client.leave();
  return milliseconds;
}

/** @param {number} rooms @param {number} seconds */
async function measure(rooms, seconds) {
  const server = await startServer({ args: ["--max-rooms", String(rooms + SHIPPED_MAPS.length)] });
  const clients = rooms * PLAYERS_IN_A_ROOM;
  const sizes = ["--rooms", rooms, "--clients", clients, "--seconds", 3600].map(String);
  const swarm = startProgram([qek, "swarm", server.url, ...sizes]);
  await until(async () => {
    assert.equal(swarm.code, undefined, swarm.stderr);
    return (await server.metrics()).qek_players === clients;
  });
  await sleep(SETTLING_SECONDS * 1000);
  const metrics = await rise(server, seconds);
  const memory = megabytes(server, "VmRSS");
  const openings = [];
  for (const map of SHIPPED_MAPS) openings.push(await millisecondsToPlay(server, map));
  openings.sort((a, b) => a - b);
  assert.equal(swarm.code, undefined, swarm.stderr);
  await swarm.stop();
  assert.equal(await server.stop(), 0, server.log());

  const share = (/** @type {number} */ time) => `${((100 * time) / metrics.seconds).toFixed(1)}%`;
  return {
    CPU: share(metrics.process_cpu_seconds_total),
    stolen: share(metrics.stolen_seconds),
    memory: `${memory.toFixed(1)} MB`,
    "tick p99": p99(metrics, "qek_tick_seconds"),
    "with input": p99(metrics, "qek_tick_cpu_seconds"),
    "ticks/s": (metrics.qek_tick_seconds_count / metrics.seconds / rooms).toFixed(1),
    "to a client": `${(metrics.qek_sent_bytes_total / metrics.seconds / clients / 1000).toFixed(1)} KB/s`,
    "new room": `${openings[openings.length >> 1].toFixed(0)} ms`,
    "at worst": `${openings.at(-1).toFixed(0)} ms`,
  };
}

// Ten seconds hold one of each recording's keyframes.
const [counts = "1,10,25,50,100", seconds = "10"] = process.argv.slice(2);
const print = tablePrinter();
for (const rooms of counts.split(",").map(Number)) {
  print(`${rooms} x ${PLAYERS_IN_A_ROOM}`, await measure(rooms, Number(seconds)));
}
