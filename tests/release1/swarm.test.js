// Release 1's client against today's server. What happened is read from the server's own files.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { startOnPlain, verifyAll } from "../server/e2e/fixtures.js";
import { qek, startProgram } from "../support/server.js";
import { assertKeeps, jsonLines } from "./answers.js";
import { output, release1Qek } from "./release1.js";

const POOR = ["--rtt", "100", "--jitter", "20"];
/** Well above a plain jump, which rises 40 units from the floor plane at 16. */
const ROCKET_JUMP_HEIGHT = 150;

/** It exits with 1 after a correction that it cannot explain. */
async function swarm(server, args, env = {}, program = release1Qek) {
  const run = startProgram([program, "swarm", server.url, "--json", ...args], { env });
  assert.equal(await run.exited, 0, run.stdout + run.stderr);
  return JSON.parse(run.stdout);
}

/** Stops the server, and gives every tick that it recorded. */
async function recordedTicks(server) {
  assert.equal(await server.stop(), 0);
  const ticks = [];
  for (const { file } of await verifyAll(server.recordings)) {
    ticks.push(...jsonLines(await output(qek, "replay", "trace", file)));
  }
  return ticks;
}

const eventsOf = (ticks, kind) =>
  ticks.flatMap(({ events = [] }) => events).filter((e) => e.type === kind);

describe("release 1's swarm", { concurrency: true }, () => {
  it("fights: its players see, hurt and kill each other", async (t) => {
    const server = await startOnPlain({ args: ["--private"] });
    t.after(() => server.stop());
    const report = await swarm(server, ["--clients", "6", "--seconds", "6", ...POOR]);
    assert.ok(report.rockets >= 6 && report.ping_ms >= 60, JSON.stringify(report));
    assert.ok(report.corrections_by_cause.other_player > 0, "the server told them of each other");

    const ticks = await recordedTicks(server);
    assert.ok(new Set(eventsOf(ticks, "fired").map(({ owner }) => owner)).size > 1);
    assert.ok(eventsOf(ticks, "killed").some(({ killer, victim }) => killer !== victim));
  });

  it("rocket-jumps, and predicts it exactly", async (t) => {
    const server = await startOnPlain();
    t.after(() => server.stop());
    const args = ["--clients", "1", "--seconds", "6", "--script", "rocket-jump", ...POOR];
    const report = await swarm(server, args);
    // A busy machine can stall either program.
    assert.equal(report.corrections, report.corrections_by_cause.stall, JSON.stringify(report));

    const ticks = await recordedTicks(server);
    assert.ok(eventsOf(ticks, "pushed").some(({ player, by }) => player === by));
    const heights = ticks.flatMap(({ state }) => state.players.map(({ body }) => body.position.y));
    assert.ok(Math.max(...heights) > ROCKET_JUMP_HEIGHT, `it rose to ${Math.max(...heights)}`);
  });

  it("logs in and edits, and is sent the edits", async (t) => {
    const env = { QEK_ADMIN_PASSWORD: "secret" };
    const server = await startOnPlain({ env });
    t.after(() => server.stop());
    const cmap = path.join(server.maps, "plain.cmap");
    const before = fs.readFileSync(cmap);
    const report = await swarm(
      server,
      ["--clients", "3", "--seconds", "4", "--script", "edit"],
      env,
    );
    assert.equal(await server.stop(), 0);

    const log = path.join(server.maps, "plain.qekl");
    const edits = jsonLines(await output(qek, "replay", "map", log, "--json"));
    assert.equal(new Set(edits.map(({ author }) => author)).size, 3);
    assert.ok(edits.length > report.edits / 2, `${edits.length} of ${report.edits} were kept`);
    assert.ok(report.edits_received > edits.length, "each is sent the others' edits");
    assert.ok(!fs.readFileSync(cmap).equals(before));
    await verifyAll(server.maps, server.recordings);
  });

  it("reports nothing that today's swarm does not", async (t) => {
    const server = await startOnPlain();
    t.after(() => server.stop());
    const args = ["--clients", "1", "--seconds", "0.5"];
    const then = await swarm(server, args);
    const figures = Object.entries({ ...then, ...then.corrections_by_cause })
      .filter(([, value]) => typeof value === "number")
      .map(([name]) => name);
    assertKeeps(await swarm(server, args, {}, qek), then, figures);
  });
});
