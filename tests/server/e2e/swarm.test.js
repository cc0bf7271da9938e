import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { runQek, startServer } from "../../support/server.js";
import { startOnPlain, verifyAll } from "./fixtures.js";

const POOR = ["--rtt", "200", "--jitter", "50"];

async function swarm(server, args, env) {
  const { code, stdout, stderr } = await runQek(["swarm", server.url, "--json", ...args], { env });
  assert.equal(code, 0, stdout + stderr);
  return JSON.parse(stdout);
}

describe("qek swarm", { concurrency: true }, () => {
  it("rocket-jumps alone on a poor connection, and is not corrected", async (t) => {
    const server = await startServer({ args: ["--bots", "0"] });
    t.after(() => server.stop());
    const args = ["--clients", "1", "--seconds", "6", "--script", "rocket-jump", ...POOR];
    const report = await swarm(server, args);
    assert.ok(report.commands > 100 && report.rockets > 0 && report.ping_ms >= 100);
    // A busy machine can stall either program. The seeded tests allow not even that.
    assert.equal(report.corrections, report.corrections_by_cause.stall);
  });

  it("fights with 16, every correction explained, in under 16 KB a second", async (t) => {
    const server = await startServer({ args: ["--bots", "0"] });
    t.after(() => server.stop());
    const report = await swarm(server, ["--seconds", "6", ...POOR]);
    assert.ok(report.corrections_by_cause.other_player > 0);
    assert.equal(report.unexplained_corrections, 0);
    assert.ok(report.snapshot_interval_ms > 0 && report.snapshot_interval_p99_ms > 0);
    assert.ok(report.bytes_down_per_client_second < 16_000, JSON.stringify(report));
    await server.stop();
    await verifyAll(server.recordings);
  });

  it("edits, with the password if the server has one", async (t) => {
    const env = { QEK_ADMIN_PASSWORD: "secret" };
    const server = await startOnPlain({ env });
    t.after(() => server.stop());
    const args = ["--clients", "8", "--seconds", "2", "--script", "edit"];
    assert.match((await runQek(["swarm", server.url, ...args])).stderr, /QEK_ADMIN_PASSWORD/);
    const report = await swarm(server, args, env);
    const kept = (await server.metrics()).qek_edits_total;
    assert.ok(report.edits > 100 && kept > 50);
    assert.ok(report.edits_received > kept && report.edits_received <= 8 * kept);
    await server.stop();
    await verifyAll(server.recordings, server.maps);
  });

  it("shares a server with another swarm, whose names are the same", async (t) => {
    const server = await startOnPlain();
    t.after(() => server.stop());
    await Promise.all([1, 2].map(() => swarm(server, ["--clients", "2", "--seconds", "1"])));
  });

  it("says why it cannot play", async (t) => {
    const server = await startOnPlain({ args: ["--max-players", "1", "--private"] });
    t.after(() => server.stop());
    const failure = async (...args) => {
      const { code, stderr } = await runQek(["swarm", ...args]);
      assert.equal(code, 2);
      return stderr;
    };
    assert.match(await failure(server.url, "--clients", "2"), /full/);
    assert.match(await failure(`localhost:${server.port}`), /403.*invite/);
    assert.match(await failure(server.url, "--script", "dance"), /dance/);
    assert.match(await failure("ftp://localhost"), /not an address/);
    assert.match(await failure(server.url.replace("http", "https")), /TLS/);
  });
});
