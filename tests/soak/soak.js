// 64 clients fight, edit, join, leave and stall, while other rooms come and go. See scripts/soak.

import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { verifyAll } from "../server/e2e/fixtures.js";
import { BaseClient, EDIT, packet } from "../support/base_client.js";
import { qek, startProgram, startServer, until } from "../support/server.js";
import { admin, RoomOwner } from "./rooms.js";

const seconds = Number(process.argv[2] ?? 600);
assert.ok(seconds >= 30, "give the number of seconds, at least 30");

const SWARMS = ["fight", "fight", "fight", "fight", "rocket-jump", "edit"];
const CLIENTS_PER_SWARM = 8;
const BASE_CLIENTS = 16;
const ROOM_OWNERS = 4;
const CONNECTIONS_PER_TEN_MINUTES = 1000;
const MEMORY_TOLERANCE = 1.1;
const DESCRIPTOR_TOLERANCE = 8;

const env = { QEK_ADMIN_PASSWORD: "soak" };
// With one place to spare, rooms are put to sleep to make way, and about as many are always awake.
const rooms = ["--open-rooms", "--max-rooms", String(ROOM_OWNERS + 1)];
const args = ["--max-players", "64", "--recordings-budget", "40", ...rooms];
const server = await startServer({ args, env });
const endsAt = Date.now() + seconds * 1000;
const totals = {
  connections: 0,
  turned_away: 0,
  stalls: 0,
  commands: 0,
  rockets: 0,
  corrections: 0,
  room_visits: 0,
  moderations: 0,
};
const samples = [];
let swarmsRun = 0;

const between = (low, high) => low + Math.random() * (high - low);
const secondsLeft = () => (endsAt - Date.now()) / 1000;
const descriptors = () => fs.readdirSync(`/proc/${server.pid}/fd`).length;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The server has no seat to spare, so it is full until it notices that a client has vanished. */
async function repeat(action) {
  while (secondsLeft() > 1) {
    await action().catch((error) => {
      if (!error.message.includes("the server is full")) throw error;
      totals.turned_away++;
      return sleep(1000);
    });
  }
}

/** Real clients on a poor connection, frozen once for longer than the host waits. */
async function runSwarm(url, script, clients, wantedSeconds) {
  const lifetime = Math.max(Math.min(wantedSeconds, secondsLeft()), 1);
  const size = ["--clients", clients, "--seconds", lifetime, "--script", script];
  const poor = ["--rtt", between(0, 200), "--jitter", between(0, 50), "--seed", ++swarmsRun];
  const swarm = startProgram([qek, "swarm", url, "--json", ...size, ...poor].map(String), { env });
  await Promise.race([sleep(lifetime * 500), swarm.exited]);
  swarm.stop("SIGSTOP");
  await sleep(between(300, 3000));
  assert.equal(await swarm.stop("SIGCONT"), 0, swarm.stdout + swarm.stderr);
  totals.connections += clients;
  totals.stalls += clients;
  const report = JSON.parse(swarm.stdout);
  for (const name of ["commands", "rockets", "corrections"]) totals[name] += report[name];
}

/** A short visit, in which the client may stop reading, and may vanish without a word. */
async function runBaseClient() {
  const client = await BaseClient.join(server.wsUrl);
  totals.connections++;
  const edits = Math.random() < 0.5;
  if (edits) await admin(server, "grant", String(client.id));
  const stalls = Math.random() < 0.25;
  if (stalls) client.socket.pause();
  totals.stalls += stalls;
  for (let moves = between(4, 28); moves > 0 && secondsLeft() > 0; moves--) {
    client.hold({ yaw: between(-4, 4), keys: Math.floor(between(0, 32)) });
    client.send(packet.fire({ yaw: between(-4, 4), pitch: between(-1.5, 0.2) }));
    const min = [112, 16, 112].map((base) => base + 8 * Math.floor(between(0, 4)));
    const max = min.map((value) => value + 8);
    if (edits && Math.random() < 0.2)
      client.send(packet.edit(Math.random() < 0.3 ? EDIT.build : EDIT.carve, min, max));
    await sleep(500);
  }
  client.socket.resume();
  await client.watch(1);
  if (Math.random() < 0.5) await client.leave();
  else client.socket.terminate();
  await sleep(500);
}

async function sample() {
  await sleep(1000);
  const status = fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
  const { qek_players: players } = await server.metrics();
  const [main] = await (await fetch(new URL("rooms", server.url))).json();
  samples.push({
    megabytes: Number(/VmRSS:\s*(\d+)/.exec(status)[1]) / 1024,
    descriptors: descriptors() - players, // beyond the one that each player needs
    players: main.players,
  });
  if (samples.length % 60 === 0) console.log(JSON.stringify({ ...samples.at(-1), ...totals }));
}

/** The median of a figure in each fifth of the run. */
function fifths(name) {
  const size = Math.floor(samples.length / 5);
  const fifth = (i) => samples.slice(i * size, (i + 1) * size).map((sample) => sample[name]);
  return [0, 1, 2, 3, 4].map((i) => Number(median(fifth(i)).toFixed(1)));
}

// ThreadSanitizer's own records are nine tenths of such a process, so its size says little of Qek.
const isSanitized = fs.readFileSync(`/proc/${server.pid}/maps`, "utf8").includes("libtsan");
const descriptorsAtRest = descriptors();
await Promise.all([
  ...SWARMS.map((script) =>
    repeat(() => runSwarm(server.url, script, CLIENTS_PER_SWARM, between(20, 60))),
  ),
  ...Array.from({ length: ROOM_OWNERS }, (_, number) => {
    const owner = new RoomOwner(server, number, totals);
    return repeat(() => owner.visit((url) => runSwarm(url, "edit", 2, between(2, 6))));
  }),
  ...Array.from({ length: BASE_CLIENTS }, () => repeat(runBaseClient)),
  repeat(sample),
]);
const metrics = await server.metrics();
await until(() => descriptors() <= descriptorsAtRest + 1); // the map's edit log; the rooms sleep
assert.equal(await server.stop(), 0, server.log());
assert.doesNotMatch(server.log(), /Sanitizer/);
const verified = await verifyAll(server.recordings, server.maps);
const timesLogged = (pattern) => server.log().match(pattern)?.length ?? 0;

const result = {
  ...totals,
  rooms_created: timesLogged(/room \S+: created/g),
  rooms_woken: timesLogged(/room \S+: woke/g),
  rooms_deleted: timesLogged(/room \S+: deleted$/gm),
  edits: metrics.qek_edits_total,
  most_players: Math.max(...samples.map(({ players }) => players)),
  megabytes: fifths("megabytes"),
  descriptors: fifths("descriptors"),
  server_cpu_share: metrics.process_cpu_seconds_total / seconds,
  files_verified: verified.length,
};
console.log(JSON.stringify(result));
assert.equal(result.most_players, 64);
assert.ok(totals.connections > (CONNECTIONS_PER_TEN_MINUTES * seconds) / 600);
assert.ok(result.rooms_created > 0 && result.rooms_woken > 0 && result.rooms_deleted > 0);
// The first fifth is the warm-up.
if (isSanitized) console.log("Memory is not judged under ThreadSanitizer.");
else assert.ok(result.megabytes[4] <= result.megabytes[1] * MEMORY_TOLERANCE, "memory grew");
assert.ok(
  result.descriptors[4] <= result.descriptors[1] + DESCRIPTOR_TOLERANCE,
  "descriptors grew",
);
assert.ok(verified.every(({ complete }) => complete));
console.log("The soak passed.");
