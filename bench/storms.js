// What the worst that clients can do costs everyone else. Linux only.
// Usage: [QEK_BUILD=build] node bench/storms.js [PATTERN [SECONDS]]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { EditorClient, request } from "../tests/support/editor_client.js";
import {
  CHECKERBOARD,
  NOISE_31_MIB,
  NOISE_3_MIB,
  noiseMap,
  putMap,
} from "../tests/support/noise.js";
import { scratchFolder, startServer } from "../tests/support/server.js";
import { stolenSeconds } from "./stolen.js";
import { tablePrinter } from "./table.js";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */
/** @typedef {(server: Server) => Promise<unknown>} Storm */

const [pattern = ".", SECONDS = 6] = process.argv.slice(2);
const [CARVE, BUILD, PAINT] = [0, 1, 2];
const BOX = [
  [0, 512, 0],
  [64, 576, 96],
];
const [SMALL, LARGE] = [noiseMap(NOISE_3_MIB), noiseMap(NOISE_31_MIB)];
const CHECKERED = noiseMap(NOISE_31_MIB, CHECKERBOARD);
const BURIED_SPAWN = "spawn 256 600 240\n";
const RESTART = 1 << 9;
const PLAY = [0x13, 1];
/** The spawn is in all of them. */
const MOST_ZONES = `${"teleport 700 0 700  900 99 900  256 600 240\n".repeat(1024)}spawn 800 16 800\n`;
const HANDSHAKE =
  "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/** @type {(perSecond: number, act: (turn: number) => unknown) => Promise<void>} For the storm's length. */
async function repeat(perSecond, act) {
  const began = performance.now();
  for (let turn = 0; performance.now() < began + Number(SECONDS) * 1000; turn++) {
    await act(turn);
    const early = began + ((turn + 1) * 1000) / perSecond - performance.now();
    if (early > 0) await sleep(early);
  }
}

/** @type {(perSecond: number, act: (client: EditorClient, turn: number) => unknown) => Storm} */
const oneClient = (perSecond, act) => async (server) => {
  const client = await EditorClient.join(server.wsUrl);
  await repeat(perSecond, (turn) => void act(client, turn));
};

/** A guest that understands nothing. @type {(server: Server, reads: boolean) => net.Socket} */
function guest(server, reads) {
  const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
  socket.unref().write(HANDSHAKE);
  return reads ? socket.resume() : socket.pause();
}

/** @type {Storm} */
const repaint = oneClient(50, (client, turn) =>
  client.edit(request.region(PAINT, BOX[0], BOX[1], turn % 8)),
);

/** @type {Storm} */
const undoRedo = oneClient(100, (client, turn) => {
  const carve = request.region(CARVE, [0, 512, 0], [512, 1024, 512]);
  client.edit(turn === 0 ? carve : turn % 2 ? request.undo : request.redo);
});

/** @type {Storm} */
const paste = oneClient(100, (client, turn) => {
  const place = [512 + 2 * (turn % 7), 512 + 64 * (turn % 8), 64 * (turn % 13)];
  client.edit(turn === 0 ? request.copy(BOX[0], [32, 560, 48]) : request.paste(place, turn % 4));
});

/** @type {Storm} */
async function endlessUploads(server) {
  const admins = await Promise.all(
    Array.from({ length: 12 }, () => EditorClient.join(server.wsUrl)),
  );
  return repeat(900, (turn) => admins.forEach((admin) => admin.uploadPiece(32 << 20, turn * 4000)));
}

/** @type {(count: number, perSecond: number, act: (client: EditorClient, turn: number) => unknown) => Storm} */
const players = (count, perSecond, act) => (server) =>
  Promise.all(
    Array.from({ length: count }, async () => {
      const client = await EditorClient.join(server.wsUrl);
      client.send(PLAY);
      await repeat(perSecond, (turn) => void act(client, turn));
    }),
  );

/** @type {Record<string, [Buffer, Storm, string?]>} */
const STORMS = {
  repaint: [SMALL, repaint],
  "repaint, 31 MiB": [LARGE, repaint],
  "8 repaint": [SMALL, (server) => Promise.all(Array(8).fill(server).map(repaint))],
  "undo and redo": [SMALL, undoRedo],
  "undo, redo, 31 MiB": [LARGE, undoRedo],
  paste: [SMALL, paste],
  "switch maps": [
    LARGE,
    oneClient(2, (client, turn) => client.command(turn % 2 ? "load noise" : "load other")),
  ],
  "32 join": [
    LARGE,
    (server) => repeat(32, (turn) => turn || Array.from({ length: 32 }, () => guest(server, true))),
  ],
  "40 never read": [LARGE, (server) => repeat(40 / Number(SECONDS), () => guest(server, false))],
  FetchMap: [LARGE, oneClient(100, (client) => client.send([0x15]))],
  "join and leave": [
    SMALL,
    (server) => repeat(20, async () => (await EditorClient.join(server.wsUrl)).socket.close()),
  ],
  "12 uploads": [SMALL, endlessUploads],
  "save copy": [SMALL, oneClient(10, (client) => client.command("save copy"))],
  "save copy, 31 MiB": [LARGE, oneClient(10, (client) => client.command("save copy"))],
  "set rules": [
    SMALL,
    oneClient(900, (client, turn) => client.command(`rule gravity ${500 + (turn % 99)}`)),
  ],
  "list rules": [SMALL, oneClient(900, (client) => client.command("rule"))],
  "8 buried, edits": [
    CHECKERED,
    players(8, 20, (client, turn) =>
      client.edit(request.region(turn % 2, [900, 16, 0], [902, 18, 2])),
    ),
    BURIED_SPAWN,
  ],
  "8 tp into it": [
    CHECKERED,
    players(8, 100, (client, turn) => client.command(`tp ${200 + (turn % 99)} 600 240`)),
  ],
  "join into it": [
    CHECKERED,
    (server) => repeat(4, async () => (await EditorClient.join(server.wsUrl)).send(PLAY)),
    BURIED_SPAWN,
  ],
  "32 teleport into it": [
    CHECKERED,
    players(32, 60, (client, turn) => client.act(turn + 1, turn % 2 ? RESTART : 0)),
    `${MOST_ZONES}rule pvp 0\n`,
  ],
  "add bots": [
    LARGE,
    oneClient(90, (client, turn) => client.command(turn % 12 < 6 ? "addbot" : "delbot")),
  ],
};

/** The longest that a small edit waits for its answer, in ms. @param {EditorClient} client */
async function editMeanwhile(client) {
  let longest = 0;
  await repeat(10, async (turn) => {
    const began = performance.now();
    await client.edit(request.region(turn % 2 ? CARVE : BUILD, [960, 16, 960], [968, 24, 968]));
    longest = Math.max(longest, performance.now() - began);
  });
  return longest;
}

/** @param {string} folder */
const bytesIn = (folder) => parseInt(execFileSync("du", ["-sb", folder], { encoding: "utf8" }));
/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** @type {(name: string, cmap: Buffer, storm: Storm, settings?: string) => Promise<Record<string, string | number>>} */
async function measure(name, cmap, storm, settings) {
  const folder = scratchFolder();
  putMap(folder, "noise", cmap, settings);
  if (name === "switch maps") putMap(folder, "other", noiseMap(NOISE_31_MIB, 2));
  const server = await startServer({ folder, args: ["--map", "noise", "--max-players", "64"] });
  const bystander = await EditorClient.join(server.wsUrl);
  const diskBefore = bytesIn(folder);
  const [stolenBefore, began] = [stolenSeconds(), performance.now()];
  const [waitMs] = await Promise.all([editMeanwhile(bystander), storm(server)]);
  const stolen = (stolenSeconds() - stolenBefore) / ((performance.now() - began) / 1000);
  assert.ok(!bystander.isClosed, "the bystander was dropped");
  const metrics = await server.metrics();
  const status = fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
  assert.equal(await server.stop(), 0, server.log());
  return {
    ticks: metrics.qek_tick_cpu_seconds_count,
    "over 16 ms":
      metrics.qek_tick_cpu_seconds_count - metrics['qek_tick_cpu_seconds_bucket{le="0.016"}'],
    "worst tick": `${(metrics.qek_tick_cpu_seconds_max * 1000).toFixed(1)} ms`,
    stolen: `${(100 * stolen).toFixed(1)}%`,
    "edit waits": `${waitMs.toFixed(0)} ms`,
    "peak memory": megabytes(Number(/VmHWM:\s*(\d+)/.exec(status)[1]) * 1024),
    disk: megabytes(bytesIn(folder) - diskBefore),
    sent: megabytes(metrics.qek_sent_bytes_total),
  };
}

const printRow = tablePrinter();
for (const [name, [cmap, storm, settings]] of Object.entries(STORMS)) {
  if (new RegExp(pattern).test(name)) printRow(name, await measure(name, cmap, storm, settings));
}
