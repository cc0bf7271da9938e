// What `kill -9` leaves of a recording.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { runQek, startServer } from "../../support/server.js";

const TICKS_PER_STATE = 3;
const MOST_LOST_TICKS = 120;

test("it verifies, is called incomplete, and is at most two seconds short", async () => {
  const server = await startServer();
  const client = await BaseClient.join(server.wsUrl);
  await client.until(() => client.states * TICKS_PER_STATE > 230);
  assert.equal(await server.stop("SIGKILL"), "SIGKILL");
  await client.closed();

  const { code, stdout } = await runQek(["replay", "verify", server.recordings, "--json"]);
  const { ok, complete, ticks } = JSON.parse(stdout);
  assert.deepEqual([code, ok, complete], [0, true, false]);
  assert.ok(ticks >= client.states * TICKS_PER_STATE - MOST_LOST_TICKS, stdout);
});
