// Many rooms in one server. The directory's rules have unit tests; these check its wiring.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { BaseClient, EDIT, leafAt, packet } from "../../support/base_client.js";
import { EditorClient, request } from "../../support/editor_client.js";
import { startServer, until } from "../../support/server.js";
import { ConsoleClient, startOnPlain, verifyAll } from "./fixtures.js";
import { get } from "./raw.js";

const PASSWORD = "open sesame";
const WITH_PASSWORD = { env: { QEK_ADMIN_PASSWORD: PASSWORD } };
const CORNER = [0, 16, 0];

const roomUrl = (server, room, rest = "&map=plain") => `${server.wsUrl}?room=${room}${rest}`;
const roomFolder = (server, room) => path.join(server.maps, "rooms", room);
const listed = async (server) => JSON.parse((await get(server.port, "/rooms")).text);
const names = async (server) => (await listed(server)).map(({ name }) => name);
const bearer = (secret) => ({ Authorization: `Bearer ${encodeURIComponent(secret)}` });
const consoleLine = (line) => Buffer.from([0x12, line.length, ...Buffer.from(line)]);
const isBuilt = (client) => leafAt(client.map, CORNER).type === 1;

async function build(client) {
  client.send(packet.edit(EDIT.build, CORNER, [8, 24, 8]));
  await client.until(() => isBuilt(client));
}

async function refusalAt(url, options) {
  const client = await BaseClient.connect(url, options);
  client.send(packet.hello("stranger"));
  const { code, reason } = await client.closed();
  return `${code} ${reason}`;
}

/** Sets rooms' last visits to 1970. In the row of one made from loopback, that follows its map. */
function backdateRows(server, rooms) {
  const file = path.join(server.maps, "qek.sqlite");
  const database = fs.readFileSync(file);
  for (const start of rooms.map((room) => `${room}plain`)) {
    const at = database.indexOf(start) + start.length;
    assert.ok(Math.abs(database.readInt32BE(at) - Date.now() / 1000) < 600);
    database.writeInt32BE(1, at);
  }
  fs.writeFileSync(file, database);
}

/** Runs a check on a server of its own, which it may stop and start again. */
function withServer(name, options, check) {
  it(name, async (t) => {
    const server = await startOnPlain(options);
    t.after(() => server.stop("SIGKILL"));
    const restart = async () => {
      const again = await startServer({ ...options, folder: server.folder });
      t.after(() => again.stop("SIGKILL"));
      return again;
    };
    await check(server, restart);
  });
}

describe("rooms", { concurrency: true }, () => {
  withServer("an empty room sleeps, and wakes as it was left", {}, async (server) => {
    const client = await BaseClient.join(roomUrl(server, "den"));
    await build(client);
    const awake = await server.metrics();
    await client.leave();
    await until(async () => (await server.metrics()).qek_rooms_asleep === 1);
    const asleep = await server.metrics();
    assert.deepEqual([awake.qek_rooms_awake, asleep.qek_rooms_awake], [1, 0]);
    assert.deepEqual([awake.qek_edits_total, asleep.qek_edits_total], [1, 1]);
    assert.ok(asleep.qek_sent_bytes_total > awake.qek_sent_bytes_total);
    assert.deepEqual((await listed(server))[1], { name: "den", map: "plain", players: 0 });
    assert.ok(isBuilt(await BaseClient.join(roomUrl(server, "den", "&map=default"))));
  });

  withServer("each room has its own players, map and recordings", {}, async (server, restart) => {
    const inMain = await BaseClient.join(server.wsUrl);
    const hidden = await BaseClient.join(roomUrl(server, "hidden", "&map=plain&unlisted=1"));
    const [builder, friend] = await Promise.all(
      ["Den", "dEN"].map((name) => BaseClient.join(roomUrl(server, name))),
    );
    await build(builder);
    await friend.until(() => isBuilt(friend) && friend.players.size === 2);
    await Promise.all([inMain.watch(), hidden.watch()]);
    assert.ok(!isBuilt(inMain) && !isBuilt(hidden) && inMain.players.size === 1);
    assert.deepEqual(await listed(server), [
      { name: "main", map: "plain", players: 1 },
      { name: "den", map: "plain", players: 2 },
    ]);
    assert.equal((await server.metrics()).qek_players, 4);
    assert.match(server.log(), /\d room den: 'base' joined/);
    await until(
      async () => (await get(server.port, "/recordings/current?room=den")).status === 200,
    );

    assert.equal(await server.stop(), 0, server.log());
    assert.deepEqual(await friend.closed(), { code: 1001, reason: "the server is stopping" });
    assert.deepEqual(fs.readFileSync(`${roomFolder(server, "den")}/plain.cmap`), builder.map);
    assert.ok((await verifyAll(path.join(server.recordings, "rooms/den")))[0].complete);

    fs.rmSync(path.join(server.maps, "plain.cmap"));
    fs.rmSync(path.join(server.maps, "plain.qekl"));
    const again = await restart();
    assert.deepEqual(await names(again), ["main", "den"]);
    assert.equal(JSON.parse((await get(again.port, "/recordings?room=den")).text).length, 1);
    assert.ok(isBuilt(await BaseClient.join(roomUrl(again, "den"))));
    const [onDefault, inNewMain] = await Promise.all(
      [roomUrl(again, "hidden"), again.wsUrl].map((url) => BaseClient.join(url)),
    );
    assert.deepEqual(onDefault.map, inNewMain.map);
  });

  withServer("rooms expire, but an edited one goes by its folder", {}, async (server, restart) => {
    for (const name of ["fresh", "stale"]) {
      await build(await BaseClient.join(roomUrl(server, name)));
    }
    await BaseClient.join(roomUrl(server, "unedited"));
    await server.stop("SIGKILL");
    backdateRows(server, ["fresh", "stale", "unedited"]);
    fs.cpSync(roomFolder(server, "stale"), roomFolder(server, "rowless"), { recursive: true });
    for (const folder of [roomFolder(server, "stale"), roomFolder(server, "rowless")]) {
      for (const file of fs.readdirSync(folder)) fs.utimesSync(path.join(folder, file), 1, 1);
    }
    const again = await restart();
    assert.deepEqual(await names(again), ["main", "fresh"]);
    assert.ok(isBuilt(await BaseClient.join(roomUrl(again, "fresh"))));
    await again.stop();
    assert.deepEqual(fs.readdirSync(roomFolder(server, "")).sort(), ["fresh", "rowless"]);
  });

  const limits = "--max-rooms 2 --max-rooms-per-address 1 --trusted-proxy 127.0.0.1".split(" ");
  withServer("a refusal says why, and leaves no room", { args: limits }, async (server) => {
    for (const query of ["room=..", "room=", `room=${"x".repeat(33)}`, "room=a&map=../b"]) {
      await assert.rejects(BaseClient.connect(`${server.wsUrl}?${query}`), /400/);
    }
    assert.equal((await get(server.port, "/recordings?room=none")).status, 404);
    assert.match(await refusalAt(roomUrl(server, "none", "&map=nope")), /^1008 .*'nope'/);
    const home = { headers: { "X-Forwarded-For": "192.0.2.1" } };
    await BaseClient.join(roomUrl(server, "a"), home);
    assert.match(await refusalAt(roomUrl(server, "b"), home), /^1008 your address has created/);
    const second = await BaseClient.join(roomUrl(server, "c"));
    assert.match(await refusalAt(roomUrl(server, "d")), /^1013 .*rooms in use/);
    await second.leave();
    await until(async () => (await listed(server)).at(-1).players === 0);
    await BaseClient.join(roomUrl(server, "e"));
    assert.deepEqual((await names(server)).sort(), ["a", "c", "e", "main"]);
    await server.stop();
    assert.ok(!fs.existsSync(roomFolder(server, "none")));
  });

  withServer("with a password, only an admin creates a room", WITH_PASSWORD, async (server) => {
    const stranger = refusalAt(roomUrl(server, "none"));
    const guesser = await BaseClient.connect(roomUrl(server, "none"));
    guesser.send(consoleLine("login guess"));
    assert.deepEqual(await guesser.closed(), { code: 1008, reason: "wrong password" });

    const typist = await BaseClient.connect(roomUrl(server, "typed"));
    typist.send(packet.hello("typist"));
    await typist.ask(consoleLine(`login ${PASSWORD}`), /logged in/);
    await until(() => /room typed: 'typist' joined/.test(server.log()));
    await BaseClient.join(roomUrl(server, "carried"), { headers: bearer(PASSWORD) });
    const token = "the owner's own long token";
    await (await ConsoleClient.connect(server.wsUrl, { token })).run(`login ${PASSWORD}`, /logged/);
    await ConsoleClient.connect(roomUrl(server, "known"), { token });
    await BaseClient.join(roomUrl(server, "known"));

    assert.match(await stranger, /^1008 .*only an admin may create/);
    assert.deepEqual((await names(server)).sort(), ["carried", "known", "main", "typed"]);
    assert.equal((await get(server.port, "/recordings", bearer(token))).status, 200);
  });

  const open = { ...WITH_PASSWORD, args: ["--open-rooms"] };
  withServer("with --open-rooms, a creator is the admin of that room", open, async (server) => {
    const token = "the creator's own long token";
    const creator = await ConsoleClient.connect(roomUrl(server, "den"), { token, name: "ann" });
    const guest = await ConsoleClient.connect(roomUrl(server, "den"), { token: "guest" });
    const inMain = await ConsoleClient.connect(server.wsUrl, { token, name: "ann" });
    assert.deepEqual([creator.mayEdit, guest.mayEdit, inMain.mayEdit], [true, false, false]);
    const status = async (route) => (await get(server.port, route, bearer(token))).status;
    assert.deepEqual(
      [await status("/recordings?room=den"), await status("/recordings")],
      [200, 401],
    );
    await creator.run("room unlisted", /unlisted/);
    assert.deepEqual(await names(server), ["main"]);

    const owner = await ConsoleClient.connect(server.wsUrl, { token: "owner", name: "owner" });
    await owner.run(`login ${PASSWORD}`, /logged in/);
    await owner.run("rooms", /den \(plain, 2 players, unlisted\)/);
    await owner.run("banid ann", /banned/);
    const banned = await ConsoleClient.connect(roomUrl(server, "litter"), { token });
    assert.match((await until(() => banned.closure)).reason, /banned/);
    await until(async () => (await names(server)).length === 1);
  });

  withServer("a room's map is published, and the room is deleted", {}, async (server) => {
    const editor = await EditorClient.join(roomUrl(server, "den"));
    const guest = await BaseClient.join(roomUrl(server, "den"));
    await editor.edit(request.region(EDIT.build, CORNER, [8, 24, 8]));
    await editor.ask("publish castle", /published/);
    editor.command("deleteroom den");
    assert.deepEqual(await guest.closed(), { code: 1008, reason: "this room has been deleted" });
    const returning = await ConsoleClient.connect(roomUrl(server, "den", "&create=0"));
    assert.match((await until(() => returning.closure)).reason, /there is no room 'den'/);
    assert.ok(!isBuilt(await BaseClient.join(roomUrl(server, "den"))));
    assert.ok(isBuilt(await BaseClient.join(roomUrl(server, "keep", "&map=castle"))));
  });

  withServer("a room that is stuck, flooded or failing delays no other", {}, async (server) => {
    const bystanders = await Promise.all(
      [server.wsUrl, roomUrl(server, "calm")].map((url) => BaseClient.join(url)),
    );
    // A pipe stands for a large map, which takes as long to load as this test likes.
    const slow = path.join(server.maps, "slow.cmap");
    execFileSync("mkfifo", [slow]);
    const loading = await BaseClient.join(roomUrl(server, "loading"));
    loading.send(packet.loadMap("slow"));
    const pipe = await fs.promises.open(slow, "w");

    const failing = await EditorClient.join(roomUrl(server, "failing"));
    process.kill(server.pid, "SIGSTOP");
    fs.rmSync(roomFolder(server, "failing"), { recursive: true, force: true });
    fs.mkdirSync(roomFolder(server, ""), { recursive: true });
    fs.writeFileSync(roomFolder(server, "failing"), "a file in its place");
    process.kill(server.pid, "SIGCONT");
    assert.match(await failing.edit(request.region(1, CORNER, [8, 24, 8])), /could not be saved/);

    const flooder = await BaseClient.join(roomUrl(server, "flooded"));
    for (let count = 0; count < 3000; count++) flooder.hold({});
    for (const bystander of bystanders) await build(bystander);
    await build(await BaseClient.join(roomUrl(server, "new", "&map=default")));
    assert.equal((await get(server.port, "/healthz")).status, 200);
    assert.match((await flooder.closed()).reason, /too many/);
    assert.equal(loading.maps, 1);
    await pipe.close();
  });

  withServer("rooms outlast the loss of the maps folder", {}, async (server, restart) => {
    await build(await BaseClient.join(roomUrl(server, "den")));
    fs.renameSync(server.maps, `${server.maps}.old`);
    await until(() => fs.existsSync(path.join(server.maps, "qek.sqlite")));
    assert.equal(await server.stop(), 0, server.log());
    const again = await restart();
    assert.deepEqual(await names(again), ["main", "den"]);
    assert.ok(isBuilt(await BaseClient.join(roomUrl(again, "den"))));
  });

  withServer(
    "a damaged database closes every room but the main one",
    {},
    async (server, restart) => {
      await build(await BaseClient.join(roomUrl(server, "den")));
      await server.stop();
      const database = path.join(server.maps, "qek.sqlite");
      const whole = path.join(server.folder, "whole.sqlite");
      fs.renameSync(database, whole);
      fs.writeFileSync(database, "damaged ".repeat(200));
      const again = await restart();
      await build(await BaseClient.join(again.wsUrl));
      fs.renameSync(whole, database); // in one step, since the server may open it at any moment
      assert.match(await refusalAt(roomUrl(again, "den")), /^1013 the rooms cannot be read/);
      await until(async () => (await names(again)).includes("den"));
      assert.ok(isBuilt(await BaseClient.join(roomUrl(again, "den"))));
    },
  );

  withServer(
    "a private server lists its rooms for guests alone",
    { args: ["--private"] },
    async (server) => {
      assert.equal((await get(server.port, "/rooms")).status, 403);
      const response = await fetch(server.wsUrl.replace("ws:", "http:").replace("/ws", "/rooms"));
      assert.equal(response.headers.get("Cache-Control"), "no-store");
      assert.equal((await response.json())[0].name, "main");
    },
  );
});
