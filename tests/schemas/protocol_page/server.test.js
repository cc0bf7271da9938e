// A client that knows only docs/protocol.md, on a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../../support/server.js";
import { PageClient } from "./client.js";
import { Page, pageText } from "./page.js";

const page = new Page(pageText);
const { buttons, status } = page.bits;

/** @type {(x: number, y: number, z: number) => object} */
const point = (x, y, z) => ({ x, y, z });
/** @type {(x: number, y: number, z: number, size: number) => object} */
const cube = (x, y, z, size) => ({ min: point(x, y, z), max: point(x + size, y + size, z + size) });
/** @type {(op: string, box: object) => object} */
const region = (op, box) => ({ type: "RegionEdit", op, box, material: 3, face: "pos_y" });

const block = cube(512, 768, 512, 64);
const ramp = cube(640, 768, 512, 64);
const spawn = { position: point(500, 900, 500), yaw: 5 };
const zone = { kind: "reset", box: block, target: point(0, 0, 0), turns: false, yaw: 0, text: "" };

// One of each kind, and the change that each makes. None cuts through a slope.
/** @type {[request: any, change: string | undefined][]} */
const EDITS = [
  [region("build", block), "RegionEdit"],
  [region("carve", cube(513, 769, 521, 9)), "RegionEdit"],
  [{ ...region("paint", cube(500, 760, 500, 40)), material: 5 }, "RegionEdit"],
  [{ type: "Pull", layer: block, face: "neg_z" }, "Patch"],
  [{ type: "Rotate", box: block, quarter_turns: 1 }, "Patch"],
  [{ type: "Mirror", box: block, axis: 1 }, "Patch"],
  [{ type: "Copy", box: block }, undefined],
  [{ type: "Paste", min: point(256, 768, 256), mirrored: true, quarter_turns: 2 }, "Patch"],
  [{ type: "Slide", box: cube(256, 768, 256, 64), offset: point(6, 0, -2) }, "Patch"],
  [region("build", block), "RegionEdit"],
  [
    { type: "PushCorners", box: block, grid: 64, top: true, columns: 1, rise: -32, material: 0 },
    "Patch",
  ],
  [{ type: "BuildRamp", box: ramp, uphill: "neg_x", material: 2 }, "Patch"],
  [{ type: "PaintAll", box: ramp, material: 6 }, "Patch"],
  [{ type: "Undo" }, "Patch"],
  [{ type: "Redo" }, "Patch"],
  [region("paint", ramp), "RegionEdit"],
  [{ type: "AddSpawn", spawn }, "SetSpawns"],
  [{ type: "RemoveSpawn", position: spawn.position }, "SetSpawns"],
  [{ type: "AddZone", zone }, "SpliceZones"],
  [{ type: "ReplaceZone", zone, with: { ...zone, box: ramp } }, "SpliceZones"],
  [{ type: "RemoveZone", zone: { ...zone, box: ramp } }, "SpliceZones"],
];

/** @param {PageClient} client */
async function editInEveryWay(client) {
  const kinds = client.codec.known(page.variants.get("Request")).map(({ name }) => name);
  const edits = EDITS.filter(([{ type }]) => kinds.includes(type));
  assert.deepEqual(new Set(edits.map(([{ type }]) => type)), new Set(kinds));
  for (const [request, change] of edits) {
    const answer = await client.edit(request);
    assert.deepEqual([answer.change?.type, answer.refusal ?? ""], [change, ""], request.type);
  }
  assert.equal(client.fetches, 0);
  const { world_hash } = await client.edit(region("carve", cube(640, 768, 512, 10)));
  assert.deepEqual([client.fetches, client.map.world_hash], [1, world_hash]);
  assert.match(
    (await client.edit({ type: "Mirror", box: block, axis: 3 })).refusal,
    /out of range/,
  );
}

/** @param {PageClient} client */
async function runAndFire(client) {
  const { player } = await client.ask(
    "Play",
    { playing: true },
    ({ player }) => player?.life === "alive",
  );
  assert.equal(player.id, client.id);
  const aim = { yaw: 8192, pitch: -4096 };
  const fired = () => client.events.find(({ type }) => type === "Fired");
  // A slow machine may have some commands dropped.
  while (!fired()) await client.play({ aim, buttons: buttons.forward | buttons.fire }, 20);
  const [yaw, pitch] = [aim.yaw, aim.pitch].map((angle) => (angle / 65536) * 2 * Math.PI);
  const { x, y, z } = fired().rocket.direction;
  const level = Math.cos(pitch);
  assert.ok(
    Math.hypot(x + Math.sin(yaw) * level, y - Math.sin(pitch), z + Math.cos(yaw) * level) < 1e-5,
  );
  await client.until(() => client.events.some(({ rocket }) => rocket === fired().rocket.command));

  const at = client.packets.findLastIndex(({ type }) => type === "OwnState");
  const { body, health } = client.packets[at].player;
  const [seen] = client.packets[at - 1].players;
  assert.notDeepEqual(body.position, player.body.position);
  for (const axis of "xyz") assert.ok(Math.abs(seen[axis] / 64 - body.position[axis]) < 1 / 64);
  assert.deepEqual([seen.aim, seen.status & status.health], [aim, health]);
}

for (const [protocol, query] of /** @type {const} */ ([
  [1, ""],
  [2, "?maps=packed"],
])) {
  test(`protocol ${protocol}: the page is enough to play, edit and keep the world`, async (t) => {
    const server = await startServer({ args: ["--bots", "0"] });
    t.after(() => server.stop());
    const join = () => PageClient.join(server.wsUrl + query, page, protocol, "Ann");
    const client = await join();
    const ofType =
      (/** @type {string} */ wanted) =>
      (/** @type {any} */ { type }) =>
        type === wanted;

    await runAndFire(client);
    await editInEveryWay(client);

    const { change } = await client.ask(
      "ConsoleLine",
      { line: "rule gravity 500" },
      ofType("MapChanged"),
    );
    assert.deepEqual(
      [page.structs.get("Rules").fields[change.rule].name, change.value],
      ["gravity", 500],
    );
    const ping = { client_ms: 77, last_round_trip_ms: 0 };
    assert.equal((await client.ask("Ping", ping, ofType("Pong"))).client_ms, 77);
    assert.ok((await client.ask("AskMapList", {}, ofType("MapList"))).names.includes("spire"));
    assert.equal(
      (await client.ask("ConsoleLine", { line: "load spire" }, ofType("MapInfo"))).name,
      "spire",
    );
    if (protocol === 2) {
      assert.equal((await client.ask("AskPeople", {}, ofType("People"))).people[0].name, "Ann");
      assert.equal(
        (await client.ask("Watch", { player: client.id }, ofType("Watched"))).player,
        client.id,
      );
    }

    const twin = await join();
    const notice = await twin.until(() =>
      twin.packets.find(({ text }) => text?.includes("Ann (2)")),
    );
    assert.equal(notice.kind, protocol === 1 ? "error" : "renamed");
  });
}
