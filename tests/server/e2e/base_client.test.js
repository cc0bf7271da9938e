// The base protocol, played by a client that shares no code with ours.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { BaseClient, EDIT, KEY, leafAt, packet } from "../../support/base_client.js";
import { startOnPlain, verifyAll } from "./fixtures.js";

const SOUTH = Math.PI;

describe("a base client", () => {
  let server, ann, bob;
  before(async () => {
    server = await startOnPlain();
    ann = await BaseClient.join(server.wsUrl, { name: "ann" });
    bob = await BaseClient.join(server.wsUrl, { name: "bob" });
  });
  after(() => server.stop());

  it("is sent HELLO and then the map, and sees everyone", async () => {
    assert.deepEqual(ann.types.slice(0, 2), [0x01, 0x0a]);
    assert.deepEqual([ann.id, bob.id], [1, 2]);
    assert.equal(ann.map.toString("latin1", 0, 4), "CMAP");
    await ann.until(() => ann.players.get(bob.id)?.hp === 100);
  });

  it("builds, paints and carves, and everyone gets the map", async () => {
    ann.send(packet.edit(EDIT.build, [400, 16, 400], [624, 128, 416], { material: 3 }));
    ann.send(packet.edit(EDIT.paint, [400, 16, 400], [416, 32, 416], { face: 5, material: 6 }));
    ann.send(packet.edit(EDIT.carve, [608, 16, 400], [624, 32, 416]));
    await bob.until(
      () => leafAt(bob.map, [500, 20, 408]).type && !leafAt(bob.map, [610, 20, 408]).type,
    );
    assert.deepEqual(leafAt(bob.map, [402, 20, 408]).faces, [3, 3, 3, 3, 3, 6]);
    await ann.until(() => ann.map.equals(bob.map));
  });

  it("runs on one INPUT until a wall stops it", async () => {
    ann.hold({ keys: KEY.forward, yaw: 4 * Math.PI });
    await bob.until(() => Math.abs(bob.players.get(ann.id).position[2] - (416 + 14)) < 0.5);
    ann.hold({ keys: 0 });
  });

  it("shoots with FIRE, and kills", async () => {
    const deadly = () => ann.obituaries.length > 0;
    while (!deadly()) {
      const toBob = [0, 2].map((i) => ann.players.get(bob.id).position[i] - ann.me.position[i]);
      const hits = ann.damage.length;
      ann.send(packet.fire({ yaw: hits === 0 ? SOUTH : Math.atan2(-toBob[0], -toBob[1]) }));
      await ann.watch(40);
    }
    assert.deepEqual(ann.obituaries, [{ killer: ann.id, victim: bob.id }]);
    assert.ok(ann.damage.every(({ player, delta }) => player === bob.id && delta < 0));
    assert.equal(ann.rockets[0].owner, ann.id);
    assert.equal(Math.round(ann.rockets[0].velocity[2]), 1400);
    assert.equal(ann.explosions[0].rocket, ann.rockets[0].id);
  });

  it("rocket-jumps unhurt", async () => {
    ann.send(packet.fire({ pitch: -Math.PI / 2 }));
    await ann.until(() => ann.me.position[1] > 500);
    assert.equal(ann.me.hp, 100);
  });

  it("saves, lists, resets and loads maps", async () => {
    const built = ann.map;
    await ann.ask(packet.saveMap("test"), /^saved 'test'/);
    await ann.ask(packet.listMaps(), /^maps: .*default, .*test/);
    await ann.ask(packet.saveMap("../a"), /invalid map name/);
    await ann.ask(packet.loadMap("nope"), /^no such map: 'nope'/);
    ann.send(packet.newMap());
    await bob.until(() => !bob.map.equals(built));
    ann.send(packet.loadMap("test"));
    await bob.until(() => bob.map.equals(built));
  });

  it("is told what is wrong with a packet, and the match goes on", async () => {
    const cases = [
      [packet.input({ yaw: Infinity }), /not finite/],
      [packet.input({ pitch: NaN }), /not finite/],
      [packet.fire({ yaw: NaN }), /not finite/],
      [packet.input({}).subarray(0, 5), /malformed packet 0x03 of 5 bytes/],
      [packet.edit(7, [0, 0, 0], [2, 2, 2]), /malformed|refused/],
      [Buffer.of(0x0b, 200, 97), /malformed packet 0x0B/i],
      [Buffer.of(0xee), /unknown packet type 0xEE/i],
      [Buffer.of(), /empty/],
    ];
    for (const [bytes, answer] of cases) await ann.ask(bytes, answer);
    ann.hold({ yaw: 3e38, keys: KEY.forward });
    await ann.watch();
    assert.ok([...ann.me.position, ann.me.yaw].every(Number.isFinite));
    ann.send("text");
    assert.equal((await ann.closed()).code, 1003);
    await bob.watch();
  });

  it("can connect far more than 255 times, since ids are reused", async () => {
    for (let round = 0; round < 30; round++) {
      const clients = await Promise.all(
        Array.from({ length: 10 }, () => BaseClient.connect(server.wsUrl)),
      );
      await Promise.all(
        clients.map((client) => client.until(() => client.id).then(client.leave.bind(client))),
      );
    }
    const last = await BaseClient.join(server.wsUrl);
    assert.ok(last.id < 32);
  });

  it("leaves a whole recording that verifies", async () => {
    assert.equal(await server.stop(), 0);
    const [report, ...others] = await verifyAll(server.recordings);
    assert.ok(report.ok && report.complete && report.ticks > 60);
    assert.deepEqual(others, []);
  });
});
