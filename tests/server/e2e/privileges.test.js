// A server with an admin password. The host's own tests go through every command.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { BaseClient, EDIT, KEY, leafAt, packet } from "../../support/base_client.js";
import { runQek, until } from "../../support/server.js";
import { ConsoleClient, startOnPlain } from "./fixtures.js";

const PASSWORD = "correct horse";
const from = (address) => ({ headers: { "X-Forwarded-For": address } });

describe("with a password", () => {
  let server, admin, guest;
  const build = packet.edit(EDIT.build, [0, 16, 0], [8, 24, 8]);
  before(async () => {
    const env = { QEK_ADMIN_PASSWORD: PASSWORD };
    server = await startOnPlain({ env, args: ["--trusted-proxy", "127.0.0.1"] });
    guest = await BaseClient.join(server.wsUrl, { name: "guest", ...from("192.0.2.1") });
    admin = await ConsoleClient.connect(server.wsUrl, from("192.0.2.2"));
    await admin.run(`login ${PASSWORD}`, /admin/);
  });
  after(() => server.stop());

  it("no base packet changes, saves, loads or resets a map", async () => {
    const mapFiles = () => fs.readdirSync(server.maps).filter((name) => !name.includes("sqlite"));
    const files = mapFiles();
    const refused = [build, packet.saveMap("mine"), packet.loadMap("default"), packet.newMap()];
    for (const bytes of refused) await guest.ask(bytes, /log ?in/);
    await guest.ask(packet.listMaps(), /^maps: /);
    await guest.watch();
    assert.equal(guest.maps, 1);
    assert.deepEqual(mapFiles(), files);
  });

  it("the editing and god bits give neither flight nor immunity", async () => {
    guest.hold({ keys: KEY.editing | KEY.god | KEY.jump }); // in the editor, this flies up
    await guest.until(() => guest.me.position[1] > 30);
    await guest.until(() => guest.me.position[1] < 30);
    const shooter = await BaseClient.join(server.wsUrl);
    shooter.send(packet.fire({ pitch: -Math.PI / 2 }));
    await guest.until(() => guest.me.hp < 100);
    await shooter.leave();
  });

  it("an admin grants and revokes editing", async () => {
    await admin.run("grant guest", /guest/);
    guest.send(build);
    await guest.until(() => leafAt(guest.map, [0, 16, 0]).type === 1);
    await guest.ask(packet.newMap(), /log ?in/);
    await admin.run("revoke guest", /guest/);
    await guest.ask(packet.edit(EDIT.carve, [0, 16, 0], [8, 24, 8]), /log ?in/);
  });

  it("a grant follows a token across a reconnect", async () => {
    const connect = (token) => ConsoleClient.connect(server.wsUrl, { name: "mapper", token });
    const first = await connect("a token of the mapper's");
    await admin.run("grant mapper", /mapper.*edit/);
    first.socket.close();
    await until(() => first.closure);
    assert.equal((await connect("a token of the mapper's")).mayEdit, true);
    assert.equal((await connect("a token of someone else's")).mayEdit, false);
  });

  it("guessing is stopped for that address, even over new connections", async () => {
    let answer;
    for (let guesses = 0; !/too many/i.test(answer); guesses++) {
      assert.ok(guesses < 10);
      const guesser = await ConsoleClient.connect(server.wsUrl, from("192.0.2.3"));
      answer = await guesser.run(`login not the ${PASSWORD}`, /wrong|too many/i);
      guesser.socket.close();
    }
    const other = await ConsoleClient.connect(server.wsUrl, from("192.0.2.4"));
    await other.run(`login ${PASSWORD}`, /admin/);
    await until(() => other.mayEdit);
  });

  it("a kicked player may return, and a banned address may not", async () => {
    await admin.run("kick guest", /guest/);
    assert.equal((await guest.closed()).code, 1008);
    guest = await BaseClient.join(server.wsUrl, { name: "guest", ...from("192.0.2.1") });
    await admin.run("ban guest", /guest.*ban|ban.*guest/);
    await guest.closed();
    const banned = await BaseClient.connect(server.wsUrl, from("192.0.2.1"));
    assert.match((await banned.closed()).reason, /banned/);
    await BaseClient.join(server.wsUrl, from("192.0.2.5"));
  });

  it("the password reaches no log, and no address a recording", async () => {
    assert.equal(await server.stop(), 0);
    assert.ok(!(server.stdout + server.stderr).includes(PASSWORD));
    const [name] = fs.readdirSync(server.recordings);
    const trace = await runQek(["replay", "trace", path.join(server.recordings, name)]);
    assert.match(trace.stdout, /guest/);
    assert.doesNotMatch(trace.stdout, new RegExp(`${PASSWORD}|192\\.0\\.2\\.`));
  });
});
