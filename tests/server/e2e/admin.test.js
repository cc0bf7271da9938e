// `qek admin`, against a running server.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { runQek, startServer, until } from "../../support/server.js";
import { ConsoleClient, startOnPlain } from "./fixtures.js";
import { get } from "./raw.js";

const env = { QEK_ADMIN_PASSWORD: "sesame" };

/** The exit code, and then what it printed. */
async function admin(server, ...args) {
  const { code, stdout, stderr } = await runQek(["admin", "--maps", server.maps, ...args]);
  return `${code} ${stdout}${stderr}`;
}

test("it runs a command as the owner, and only its file's secret can", async (t) => {
  const server = await startOnPlain({ env, args: ["--private"] });
  t.after(() => server.stop());
  const player = await ConsoleClient.connect(server.wsUrl, { name: "Mad 2h", token: "max" });
  assert.match(await admin(server, "ban", "Mad 2h", "7d", "100% a & b"), /^0 banned .*Mad 2h/);
  assert.match((await until(() => player.closure)).reason, /7 days.*100% a & b/);
  assert.match(await admin(server, "kick", "nobody"), /^2 qek: .*nobody/);
  assert.match(await admin(server, "fly"), /^2 qek: unknown command/);

  const file = path.join(server.maps, ".admin");
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  for (const headers of [{}, { Authorization: "Bearer sesame" }]) {
    assert.equal((await get(server.port, "/admin?line=bans", headers)).status, 403);
  }
  const copy = path.join(server.folder, "copy");
  assert.equal((await runQek(["backup", "--maps", server.maps, copy])).code, 0);
  assert.ok(!fs.existsSync(path.join(copy, ".admin")));

  fs.renameSync(server.maps, `${server.maps}.old`);
  await until(() => server.log().includes("locked the maps folder again"));
  assert.match(await admin(server, "bans"), /^0 [^]*Mad 2h/);
  await server.stop();
  assert.ok(!fs.existsSync(file));
  assert.match(await admin(server, "bans"), /^2 qek: no server is running/);
});

test("it wakes a room, and creates none", async (t) => {
  const first = await startOnPlain();
  await BaseClient.join(`${first.wsUrl}?room=my-den_1&map=plain`);
  await first.stop("SIGKILL");
  assert.match(await admin(first, "rooms"), /^2 qek: no server is running/);

  const server = await startServer({ folder: first.folder, env });
  t.after(() => server.stop());
  assert.match(await admin(server, "--room", "my-Den_1", "load", "default"), /^0 loaded/);
  assert.match(await admin(server, "rooms"), /my-den_1 \(default, 0 players\)/);
  assert.match(await admin(server, "--room", "my-den_1", "deleteroom", "my-den_1"), /^0 deleted/);
  assert.match(
    await admin(server, "--room", "my-den_1", "people"),
    /^2 qek: there is no room 'my-den_1'/,
  );
});
