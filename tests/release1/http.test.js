// The same requests to release 1's server and to today's.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import WebSocket from "ws";
import { pageFolder } from "../server/e2e/fixtures.js";
import { BaseClient } from "../support/base_client.js";
import { scratchFolder, startServer, until } from "../support/server.js";
import { assertKeeps } from "./answers.js";
import { fixture, readRelease1, release1Source, withBoth } from "./release1.js";

const RECORDING = "kept.qekr";
const PASSWORD = "open sesame";
const KEPT_HEADER_VALUES = ["content-type", "cache-control", "www-authenticate"];

/** Each path that release 1's routing code spells out. */
const routes = fs
  .readdirSync(path.join(release1Source, "server/net"))
  .filter((name) => name.endsWith(".cpp"))
  .flatMap((name) => readRelease1(`server/net/${name}`).match(/(?<=")\/[\w.]*(?=")/g) ?? []);
const paths = [...new Set(routes), `/recordings/${RECORDING}`, "/recordings/none.qekr", "/none"];

/** Gives what `ask` makes of each build's server. */
function askBoth({ args = [], env = {} }, ask) {
  const page = pageFolder();
  return withBoth(async (program) => {
    const folder = scratchFolder();
    fs.mkdirSync(path.join(folder, "recordings"));
    fs.copyFileSync(fixture("desync.qekr"), path.join(folder, "recordings", RECORDING));
    const server = await startServer({ program, folder, env, args: ["--web", page, ...args] });
    const get = (route, options) => fetch(`http://127.0.0.1:${server.port}${route}`, options);
    return ask(server, get).finally(() => server.stop());
  });
}

async function outline(response) {
  await response.arrayBuffer();
  const headers = [...response.headers].map(([name, value]) => [
    name,
    KEPT_HEADER_VALUES.includes(name) ? value : "present",
  ]);
  return { status: response.status, headers: Object.fromEntries(headers) };
}

const SETUPS = {
  "an open server": {},
  "a private server": { args: ["--private"] },
  "a server with a password": { env: { QEK_ADMIN_PASSWORD: PASSWORD } },
};

for (const [name, setup] of Object.entries(SETUPS)) {
  test(`${name} answers each route as it did, to a stranger and to a friend`, async () => {
    const [then, now] = await askBoth(setup, async (server, get) => {
      const invite = new URL(server.url).search;
      const headers = { authorization: `Bearer ${encodeURIComponent(PASSWORD)}` };
      const answers = {};
      for (const route of paths) {
        answers[route] = {
          stranger: await outline(await get(route)),
          friend: await outline(await get(route + invite, { headers })),
          head: await outline(await get(route + invite, { headers, method: "HEAD" })),
        };
      }
      return answers;
    });
    assert.equal(then["/recordings"].friend.status, 200);
    assertKeeps(now, then);
  });
}

test("/healthz and /recordings say what they said", async () => {
  const [then, now] = await askBoth({}, async (_server, get) => ({
    health: await (await get("/healthz")).text(),
    list: await (await get("/recordings")).json(),
    file: Buffer.from(await (await get(`/recordings/${RECORDING}`)).arrayBuffer()).toString("hex"),
  }));
  assert.equal(then.list.length, 1);
  assertKeeps(now, then, ["modified"]);
});

test("/ws sends the world whole, or packed if it is asked to", async () => {
  const [MAP_FULL, MAP_PACKED] = [0x0a, 0x2a];
  const worldPacket = async (url) => {
    const socket = new WebSocket(url);
    const types = [];
    socket.on("message", (bytes) => types.push(bytes[0]));
    await once(socket, "open");
    const type = await until(() => types.find((each) => [MAP_FULL, MAP_PACKED].includes(each)));
    socket.close();
    return type;
  };
  const answers = await askBoth({}, async ({ wsUrl }) => [
    await worldPacket(wsUrl),
    await worldPacket(`${wsUrl}?maps=packed`),
  ]);
  for (const types of answers) assert.deepEqual(types, [MAP_FULL, MAP_PACKED]);
});

test("/metrics has every sample that it had, with the same labels and type", async () => {
  const [then, now] = await askBoth({ args: ["--bots", "3"] }, async (server, get) => {
    await (await BaseClient.join(server.wsUrl)).watch();
    const text = await (await get("/metrics")).text();
    const pairs = (pattern) => [...text.matchAll(pattern)].map(([, name, value]) => [name, value]);
    const samples = Object.fromEntries(pairs(/^([^#\s]+) (\S+)$/gm));
    return {
      types: Object.fromEntries(pairs(/^# TYPE (\S+) (\S+)$/gm)),
      samples: Object.fromEntries(Object.keys(samples).map((name) => [name, "present"])),
      counts: { players: samples.qek_players, bots: samples.qek_bots },
    };
  });
  assert.deepEqual(then.counts, { players: "1", bots: "3" });
  assertKeeps(now, then, [], "metrics");
});
