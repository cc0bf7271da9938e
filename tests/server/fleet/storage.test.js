// The storage suites against PostgreSQL, and copying folders into it and out.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { PASSWORD, Postgres, skipWithoutPostgres } from "../../support/postgres.js";
import {
  buildFolder,
  freePort,
  runQek,
  scratchFolder,
  startProgram,
  startServer,
  until,
} from "../../support/server.js";
import { runAlongLane } from "../e2e/fixtures.js";
import { build, join } from "./clients.js";

const filesUnder = (folder) =>
  fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const inner = path.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(inner) : [inner];
  });

/** Each log, recording and world, by its path in the folder. */
const contentsOf = (folder) =>
  Object.fromEntries(
    filesUnder(folder)
      .filter((file) => /\.(qekl|qekr|cmap|current|invite)$/.test(file))
      .map((file) => [path.relative(folder, file), fs.readFileSync(file)]),
  );

/** A private server that has had a record, a room, edits, a replaced map and a ban. */
async function usedServer() {
  const server = await startYard({ script: LANE_SCRIPT, args: ["--private"] });
  await until(async () => {
    const racer = await join(server.wsUrl, "Racer");
    return /ranked 1/.test(await runAlongLane(racer).finally(() => racer.socket.close()));
  });
  const builder = await join(`${server.wsUrl}&room=den&map=yard`, "Builder");
  assert.equal(await build(builder, 1), "");
  await builder.ask("save copy", /saved/);
  assert.equal(await build(builder, 2), "");
  await builder.ask("save copy", /saved/);
  assert.equal(
    (await runQek(["admin", "--maps", server.maps, "banid", "Racer", "1d", "why"])).code,
    0,
  );
  return server;
}

async function stateOf(server, env) {
  const get = async (route) =>
    (await fetch(new URL(route + new URL(server.url).search, server.url))).json();
  const bans = await runQek(["admin", "--maps", server.maps, "unban", "nobody"], { env });
  return {
    invite: new URL(server.url).search,
    rooms: (await get("rooms")).map(({ name, map }) => [name, map]),
    records: await get("records/yard"),
    bans: bans.stderr,
  };
}

describe("PostgreSQL", { skip: skipWithoutPostgres }, () => {
  let postgres;
  before(async () => (postgres = await Postgres.create()));
  after(() => postgres.stop());

  for (const suite of ["store", "records", "people", "fleet"]) {
    it(`passes the ${suite} tests`, async () => {
      const env = { QEK_TEST_DATABASE_URL: postgres.urlOf("postgres") };
      const program = path.join(buildFolder, `tests/${suite}_tests`);
      const tests = startProgram([program, "--gtest_filter=*/postgres"], { env });
      assert.equal(await tests.exited, 0, tests.stdout + tests.stderr);
      assert.match(tests.stdout, /PASSED {2}\] [1-9]/);
    });
  }

  it("takes a maps folder in, serves it, and gives it back", async (t) => {
    const alone = await usedServer();
    t.after(() => alone.stop());
    const env = { QEK_DATABASE_URL: await postgres.newDatabase() };
    const copy = (verb, { maps, recordings }) =>
      runQek(["admin", verb, "--maps", maps, "--recordings", recordings], { env });
    const nowhere = { maps: path.join(scratchFolder(), "a"), recordings: "" };
    assert.match((await copy("copy-out", nowhere)).stderr, /holds no fleet/);
    const expected = await stateOf(alone);
    assert.match(expected.bans, /banned: .?Racer/);
    assert.match((await copy("copy-in", alone)).stderr, /another server is using the maps folder/);
    await alone.stop();

    const damaged = path.join(alone.maps, "rooms/den/zzz.cmap");
    fs.writeFileSync(damaged, "not a map");
    assert.match((await copy("copy-in", alone)).stderr, /zzz\.cmap/);
    fs.rmSync(damaged);
    assert.match(
      (await copy("copy-in", alone)).stdout,
      /^maps: 5, rooms: 1, people: 2, records: 1,/,
    );
    assert.match((await copy("copy-in", alone)).stderr, /already; copy into a new one/);

    const folder = scratchFolder();
    const back = { maps: path.join(folder, "maps"), recordings: path.join(folder, "recordings") };
    const nested = { ...back, recordings: path.join(back.maps, "recordings") };
    assert.match((await copy("copy-out", nested)).stderr, /must be apart/);
    await postgres.query(
      env.QEK_DATABASE_URL,
      `CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}' IN ROLE pg_read_all_data`,
    );
    env.QEK_DATABASE_URL = env.QEK_DATABASE_URL.replace("//qek:", "//reader:");
    assert.equal((await copy("copy-out", back)).code, 0);
    env.QEK_DATABASE_URL = env.QEK_DATABASE_URL.replace("//reader:", "//qek:");
    assert.match((await copy("copy-out", back)).stderr, /is there already/);
    assert.deepEqual(contentsOf(back.maps), contentsOf(alone.maps));
    assert.deepEqual(contentsOf(back.recordings), contentsOf(alone.recordings));

    for (const options of [{ env }, { folder }]) {
      const server = await startServer({ args: ["--private"], ...options });
      t.after(() => server.stop());
      assert.deepEqual(await stateOf(server, options.env), expected);
      assert.equal(await server.stop(), 0);
      if (options.env) assert.deepEqual(filesUnder(server.folder), []);
    }
  });

  it("says what is wrong with its URL, and never shows the password", async () => {
    const good = postgres.urlOf("postgres");
    await postgres.query(
      good,
      "CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0",
    );
    for (const [url, complaint, ...args] of [
      [good.replace(PASSWORD, `${PASSWORD}-wrong`), /password authentication failed/],
      [good.replace(`:${postgres.port}`, `:${await freePort()}`), /cannot be reached/],
      [postgres.urlOf("none"), /"none" does not exist/],
      [good.replace(PASSWORD, `a@${PASSWORD}`), /percent-encoded/],
      [good.replace(PASSWORD, `a/${PASSWORD}`), /percent-encoded/],
      [good.replace(PASSWORD, `%zz${PASSWORD}`), /percent-encoded/],
      [good.replace(/@[^/]*/, ""), /must be like/],
      [good.replace("@", ":"), /must be like/],
      [`${good}&password=${PASSWORD}`, /must be like/],
      [postgres.urlOf("latin"), /must be in UTF-8/],
      [good, /--advertise must give/, "--advertise", "a-name"],
      [good, /cannot be 0/, "--max-rooms", "0"],
    ]) {
      const options = { env: { QEK_DATABASE_URL: url }, cwd: scratchFolder() };
      const { code, stderr } = await runQek(["serve", "--port", "0", ...args], options);
      assert.equal(code, 2, stderr);
      assert.match(stderr, complaint);
      assert.ok(!stderr.includes(PASSWORD), stderr);
    }
  });
});
