// A fleet behaves as one server does, wherever its rooms are.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import WebSocket from "ws";
import { BaseClient } from "../../support/base_client.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { Fleet } from "../../support/fleet.js";
import { Postgres, skipWithoutPostgres } from "../../support/postgres.js";
import { scratchFolder, until } from "../../support/server.js";
import { hasBlock } from "../e2e/blocks.js";
import { verifyAll } from "../e2e/fixtures.js";
import { build, join, joinAt } from "./clients.js";

const ADMIN = { Authorization: "Bearer sesame" };

/** Gives the socket if the server takes it, or else the address that it names. */
function knock(url) {
  const socket = new WebSocket(url).on("error", () => {});
  return new Promise((resolve) => {
    socket.on("open", () => resolve(socket));
    socket.on("unexpected-response", (request, response) => {
      request.destroy();
      resolve(`${response.statusCode} ${response.headers["qek-server"]}`);
    });
  });
}

describe("rooms across servers", { skip: skipWithoutPostgres }, () => {
  let postgres, fleet, a, b, c;
  const get = (route, at = fleet.router) => fetch(new URL(route, at.url), { headers: ADMIN });
  const roomsAt = async (server) => (await get("rooms", server)).json();
  async function mapOf(query) {
    const client = await until(() =>
      BaseClient.join(`${fleet.router.wsUrl}?${query}`).catch(() => null),
    );
    await client.leave();
    return client.map;
  }

  before(async () => {
    postgres = await Postgres.create();
    fleet = await Fleet.start(postgres, {
      args: ["--open-rooms"],
      env: { QEK_ADMIN_PASSWORD: "sesame" },
    });
    [a, b, c] = fleet.servers;
  });
  after(() => fleet.stop().finally(() => postgres.stop()));

  it("gives a room to one of the servers that claim it at once", async () => {
    for (let round = 0; round < 8; round++) {
      const query = `room=contested${round}&map=yard&unlisted=1`;
      const outcomes = await Promise.all(
        [a, b, c].map((server) => knock(`${server.wsUrl}?${query}`)),
      );
      const winner = outcomes.findIndex((outcome) => outcome instanceof WebSocket);
      const [socket] = outcomes.splice(winner, 1);
      assert.deepEqual(outcomes, Array(2).fill(`421 127.0.0.1:${[a, b, c][winner].port}`));
      socket.close();
    }
  });

  it("lists every room on every server, and routes to its holder", async () => {
    const clients = [
      await joinAt(a, "room=den&map=yard", "Ann"),
      await join(`${fleet.router.wsUrl}?room=DEN`, "Bo"),
      await joinAt(b, "room=main", "Cy"),
    ];
    const expected = JSON.stringify([
      { name: "main", map: "yard", players: 1 },
      { name: "den", map: "yard", players: 2 },
    ]);
    for (const server of [a, b, c, fleet.router]) {
      await until(async () => JSON.stringify(await roomsAt(server)) === expected);
      assert.match(await (await get("", server)).text(), /<canvas/);
    }
    await until(async () => (await get("recordings/current?room=den")).ok);
    for (const client of clients) client.socket.close();
  });

  it("keeps its servers' addresses and own routes from the public", async () => {
    for (const route of ["admin", "metrics", "%6detrics"])
      assert.equal((await get(route)).status, 404);
    assert.equal((await get("route?room=den")).headers.get("qek-server"), null);
    assert.equal(await knock(`${fleet.router.wsUrl}?room=a.b`), "400 undefined");
    assert.match(await (await get("ws?room=a.b")).text(), /A room's name is/);
  });

  it("bans on one server someone who is on another", async () => {
    const pest = await joinAt(c, "room=lair&map=yard", "Pest");
    const owner = await joinAt(a, "room=office&map=yard", "Owner");
    await owner.ask("login sesame", /admin|owner|logged/);
    await until(async () => /banned/.test(await owner.ask("banid Pest 1d", /Pest/)));
    assert.equal((await pest.closed).code, 1008);
    assert.match(await fleet.admin("--room", "lair", "unban", "Pest"), /unbanned/);
    owner.socket.close();
  });

  it("publishes to every server, and deletes a room that another holds", async () => {
    const author = await joinAt(c, "room=studio&map=yard", "Author");
    assert.equal(await build(author, 5), "");
    assert.match(await fleet.admin("--room", "studio", "publish", "tower"), /^published 'tower'/);
    assert.ok(hasBlock(await mapOf("room=gallery&map=tower"), 5));

    const owner = await joinAt(a, "room=office", "Owner");
    assert.match(await owner.ask("deleteroom studio", /studio/), /^deleted/);
    assert.deepEqual(await author.closed, { code: 1008, reason: "this room has been deleted" });
    assert.ok(!hasBlock(await mapOf("room=studio&map=yard"), 5));
    owner.socket.close();
  });

  it("moves a room with its admin, its map, its history and its recordings", async () => {
    const maker = await joinAt(c, "room=shop", "Maker");
    maker.command("load lane");
    await until(() => maker.maps === 2);
    assert.equal(await build(maker, 1), "");
    assert.equal(await fleet.remove(c, "SIGTERM"), 0);
    assert.equal((await maker.closed).code, 1001);

    const back = await join(`${fleet.router.wsUrl}?room=shop`, "Maker");
    await until(async () => (await build(back, 2)) === "");
    assert.match(await back.ask("blame 16 256 0", /cube/), /Maker/);
    assert.match(await fleet.admin("--room", "shop", "rollback", "Maker"), /^took out 2 edits/);
    await until(async () =>
      (await roomsAt(a)).some(({ name, map }) => `${name} ${map}` === "shop lane"),
    );

    const { name } = (await (await get("recordings?room=shop")).json()).at(-1);
    const file = path.join(scratchFolder(), name);
    fs.writeFileSync(
      file,
      Buffer.from(await (await get(`recordings/${name}?room=shop`)).arrayBuffer()),
    );
    assert.ok((await verifyAll(file))[0].complete);
    assert.equal((await get("recordings/none.qekr?room=shop")).status, 404);
    back.socket.close();
    c = await fleet.add(c.port);
  });

  it("lets a room expire only if it is awake nowhere", async () => {
    const visitor = await joinAt(a, "room=busy&map=yard", "Ann");
    assert.equal(await fleet.remove(c, "SIGTERM"), 0);
    await fleet.query(`INSERT INTO rooms VALUES ('old', 'yard', 1, 0, '', 0);
                       UPDATE rooms SET visited_at = 0 WHERE name = 'busy'`);
    c = await fleet.add(c.port);
    const left = () => fleet.query("SELECT name FROM rooms WHERE name IN ('old', 'busy')");
    await until(async () => (await left()).length < 2);
    assert.deepEqual(await left(), [["busy"]]);
    assert.equal(await build(visitor, 1), "");
    visitor.socket.close();
  });

  it("has the real page back in its room when its server dies, or falls silent", async (t) => {
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const player = await joinGame(browser, `${fleet.router.url}#room=home&map=yard`, "Page");
    for (const signal of ["SIGKILL", "SIGSTOP"]) {
      const lost = await fleet.holderOf("home");
      process.kill(lost.pid, signal);
      await until(async () => (await fleet.holderOf("home")) !== lost);
      await until(async () => {
        await player.askHost("tp 100 16 100");
        const { me } = await player.state();
        return me?.position[0] === 100;
      });
      await player.teleport([200, 16, 200]);
      await fleet.remove(lost, "SIGKILL");
    }
    await player.close();
  });
});
