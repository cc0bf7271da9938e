// People in the real database. The host's own tests go through the rules.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { startServer, until } from "../../support/server.js";
import { ConsoleClient, startOnPlain } from "./fixtures.js";

const PASSWORD = "correct horse";
const env = { QEK_ADMIN_PASSWORD: PASSWORD };
const args = ["--trusted-proxy", "127.0.0.1"];
const NAMES = ["Olga", "Mo", "Bea", "vandal", "loud"];
const addressOf = (name) => ({ "X-Forwarded-For": `192.0.2.${NAMES.indexOf(name) + 1}` });
const join = (server, name) =>
  ConsoleClient.connect(server.wsUrl, {
    name,
    token: `secret of ${name}`,
    headers: addressOf(name),
  });

test("roles, sanctions and the audit trail survive kill -9, and hold no secret", async (t) => {
  const first = await startOnPlain({ env, args });
  const [olga, , , vandal, loud] = await Promise.all(NAMES.map((name) => join(first, name)));
  await olga.run(`login ${PASSWORD}`, /admin/);
  await loud.run("say '); DROP TABLE audit; --", /DROP/);
  vandal.socket.close();
  await until(() => vandal.closure);
  await olga.run("moderator Mo", /moderator now/);
  await olga.run("builder Bea", /builder now/);
  await olga.run("mute loud 1h shouting", /^muted/);
  await olga.run("ban vandal 7d carved the floor", /^banned/);
  await first.stop("SIGKILL");

  const stored = fs.readFileSync(path.join(first.maps, "qek.sqlite"), "latin1");
  assert.match(stored, /carved the floor/);
  assert.doesNotMatch(stored, new RegExp(`${PASSWORD}|secret of`));

  const server = await startServer({ env, args, folder: first.folder });
  t.after(() => server.stop());
  const reason = "you are banned from this server for 7 days: carved the floor";
  assert.deepEqual((await join(server, "vandal")).closure, { code: 1008, reason });
  const bare = await BaseClient.connect(server.wsUrl, { headers: addressOf("vandal") });
  assert.equal((await bare.closed()).reason, reason);
  await (await join(server, "loud")).run("say hello", /muted for 1 hour: shouting/);
  assert.equal((await join(server, "Bea")).mayEdit, true);
  const stranger = await ConsoleClient.connect(server.wsUrl, { name: "M\u043E", token: "x" });
  await until(() => stranger.notices.some((text) => /staff member's/.test(text)));

  const mo = await join(server, "Mo");
  await mo.run("audit loud", /DROP TABLE audit[^]*'Olga' #\w+ muted 'loud'/);
  await mo.run("ban Olga", /who is the owner/);
  await mo.run("unban vandal", /^unbanned/);
  assert.equal((await join(server, "vandal")).closure, null);
});

test("with a damaged database the server plays on, and says what it cannot keep", async (t) => {
  const first = await startOnPlain({ env, args });
  await first.stop();
  const damaged = "not a database. ".repeat(100);
  fs.writeFileSync(path.join(first.maps, "qek.sqlite"), damaged);
  const server = await startServer({ env, args, folder: first.folder });
  t.after(() => server.stop());
  const [olga, vandal] = [await join(server, "Olga"), await join(server, "vandal")];
  await olga.run(`login ${PASSWORD}`, /admin/);
  await olga.run("ban vandal", /^banned 'vandal'; but a restart may undo that/);
  await until(() => vandal.closure && /roles and bans cannot be read/.test(server.log()));
  assert.equal(fs.readFileSync(path.join(server.maps, "qek.sqlite"), "utf8"), damaged);
});

test("with --audit-days 0, no chat is stored", async () => {
  const server = await startOnPlain({ args: [...args, "--audit-days", "0"] });
  await (await join(server, "loud")).run("say off the record", /off the record/);
  assert.equal(await server.stop(), 0);
  const stored = fs.readFileSync(path.join(server.maps, "qek.sqlite"), "latin1");
  assert.match(stored, /loud/);
  assert.doesNotMatch(stored, /off the record/);
});
