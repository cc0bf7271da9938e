// A real server, and a stand-in for Agones's sidecar.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Postgres, skipWithoutPostgres } from "../../support/postgres.js";
import { freePort, runQek, scratchFolder, startServer, until } from "../../support/server.js";
import { joinAt } from "./clients.js";

const COUNTER = "PATCH /v1beta1/counters/rooms";

/** It refuses the first request of each kind, as a sidecar that is still starting may. */
async function startSidecar(port) {
  const sidecar = { state: "Scheduled", changes: [], pings: 0, counter: undefined, mistakes: [] };
  const states = {
    "POST /ready": "Ready",
    "POST /allocate": "Allocated",
    "POST /shutdown": "Shutdown",
  };
  const seen = new Set(["POST /shutdown"]);
  const server = http.createServer(async (request, response) => {
    const [call, body] = [`${request.method} ${request.url}`, await text(request)];
    if (!seen.has(call) && seen.add(call)) return response.writeHead(503).end("not yet");
    const isJson = request.headers["content-type"] === "application/json";
    const isKnown =
      call === COUNTER || (body === "{}" && (call in states || call === "POST /health"));
    if (!isJson || !isKnown) sidecar.mistakes.push(`${call} ${body}`);
    if (call === COUNTER) sidecar.counter = JSON.parse(body);
    if (call === "POST /health") sidecar.pings++;
    // A call that was slow to be answered is made again.
    if (call in states && sidecar.state !== states[call])
      sidecar.changes.push((sidecar.state = states[call]));
    response.end("{}");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return Object.assign(sidecar, { close: () => server.close() });
}

test(
  "a server is allocated for as long as it has a room",
  { skip: skipWithoutPostgres },
  async (t) => {
    const postgres = await Postgres.create();
    t.after(() => postgres.stop());
    const port = await freePort();
    const env = {
      QEK_DATABASE_URL: postgres.urlOf("postgres"),
      AGONES_SDK_HTTP_PORT: String(port),
    };
    const server = await startServer({ env, args: ["--max-rooms", "7"] });
    t.after(() => server.stop());
    await until(() => /sidecar has not taken \/ready/.test(server.log()));

    const sidecar = await startSidecar(port);
    t.after(sidecar.close);
    const reaches = (state, count) =>
      until(() => sidecar.state === state && sidecar.counter?.count === count);
    await reaches("Ready", "0");
    assert.deepEqual(sidecar.counter, { count: "0", capacity: "7" });
    const owner = await joinAt(server, "room=one", "Ann");
    await reaches("Allocated", "1");
    await joinAt(server, "room=two", "Ann");
    await reaches("Allocated", "2");
    const pings = sidecar.pings;
    await until(() => sidecar.pings > pings);
    await owner.ask("deleteroom two", /deleted/);
    await reaches("Allocated", "1");
    owner.command("deleteroom one");
    await reaches("Ready", "0");

    await joinAt(server, "room=main", "Cy");
    await reaches("Allocated", "1");
    assert.equal(await server.stop(), 0);
    await until(() => sidecar.state === "Shutdown");
    assert.deepEqual(sidecar.changes, ["Ready", "Allocated", "Ready", "Allocated", "Shutdown"]);
    assert.deepEqual(sidecar.mistakes, []);
  },
);

test("a server that fails to start leaves its pod, and so its log", async (t) => {
  const port = await freePort();
  const sidecar = await startSidecar(port);
  t.after(sidecar.close);
  const options = { env: { AGONES_SDK_HTTP_PORT: String(port) }, cwd: scratchFolder() };
  assert.equal((await runQek(["serve", "--port", "0", "--map", "none"], options)).code, 2);
  assert.deepEqual(sidecar.changes, []);
});

test("a sidecar's port that is no port is refused", async () => {
  const { code, stderr } = await runQek(["serve"], { env: { AGONES_SDK_HTTP_PORT: "many" } });
  assert.equal(code, 2);
  assert.match(stderr, /AGONES_SDK_HTTP_PORT must be a port/);
});
