// Each limit from both sides, on a server whose memory is capped, with a bystander who plays on.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BaseClient, EDIT, leafAt, packet } from "../../support/base_client.js";
import { until } from "../../support/server.js";
import { startOnPlain } from "./fixtures.js";
import { OPCODE, RawSocket, exchange, frame, get, handshake, requestHead } from "./raw.js";

const MIB = 1 << 20;

function limit(name, { args, memoryMib = 96, ulimits = [] }, check) {
  it(name, async () => {
    const cap = ["prlimit", `--data=${memoryMib * MIB}`, ...ulimits];
    const server = await startOnPlain({ args, wrapper: process.platform === "linux" ? cap : [] });
    try {
      const bystander = await BaseClient.join(server.wsUrl);
      await check(server, bystander);
      await bystander.watch();
    } finally {
      assert.equal(await server.stop(), 0, server.log());
    }
  });
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const refusals = async (server, kind) =>
  (await server.metrics())[`qek_refusals_total{kind="${kind}"}`];

/** A .cmap of 2-unit slopes, within 30 bytes of the size. */
function cmapOfSize(size) {
  const cmap = Buffer.alloc(size);
  const slope = Buffer.of(2, 0, 0, 0, 0, 0, 192, 192, 0, 1, 1, 1, 1, 1, 1);
  cmap.write("CMAP\x02\x00\x0a");
  let at = 32;
  let spare = size - 33; // after the header and an empty root
  const fill = (levels) => {
    if (spare < 8 * levels + 14) return at++;
    spare -= levels === 0 ? 14 : 8;
    if (levels === 0) return (at += slope.copy(cmap, at));
    cmap[at++] = 3;
    for (let child = 0; child < 8; child++) fill(levels - 1);
  };
  fill(9);
  return cmap.subarray(0, at);
}

describe("limits", { concurrency: 3 }, () => {
  limit("a request head has 10 seconds", {}, async ({ port }) => {
    const [slow, stalled] = await Promise.all(times(2, () => RawSocket.connect(port)));
    const began = Date.now();
    const head = requestHead("/healthz");
    for (const raw of [slow, stalled]) raw.write(head.slice(0, 10));
    await sleep(5000);
    stalled.write(head.slice(10, 20));
    assert.equal((await slow.write(head.slice(10)).response()).status, 200);
    assert.equal((await stalled.response()).status, 408);
    assert.ok(Date.now() - began > 9000);
  });

  limit("a request head has 32 KiB", {}, async ({ port }) => {
    const headOf = (size) => {
      const padding = size - requestHead("/healthz", { Padding: "" }).length;
      return requestHead("/healthz", { Padding: "x".repeat(padding) });
    };
    assert.equal((await exchange(port, headOf(32768))).status, 200);
    assert.equal((await exchange(port, headOf(32769))).status, 431);
    assert.equal((await exchange(port, headOf(8 * MIB))).status, 431);
  });

  limit("a message has 4 KiB", {}, async ({ port }) => {
    const line = Buffer.concat([Buffer.of(0x12, 0xfd, 0x1f), Buffer.alloc(4093, "x")]);
    const raw = await RawSocket.upgraded(port);
    raw.write(frame(OPCODE.binary, line), frame(OPCODE.ping, "alive"));
    assert.equal(String(await raw.frameOf(OPCODE.pong)), "alive");
    const tooLarge = [
      frame(OPCODE.binary, Buffer.alloc(4097)),
      Buffer.concat([frame(OPCODE.binary, line, { final: false }), frame(0, "x")]),
      Buffer.of(0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4), // announces a terabyte
    ];
    for (const bytes of tooLarge) {
      const closure = await (await RawSocket.upgraded(port)).write(bytes).closure();
      assert.deepEqual(closure, { code: 1009, reason: "a message may be at most 4096 bytes" });
    }
  });

  const full = ["--max-players", "64", "--bots", "1"];
  limit("64 humans fit, with bots on top", { args: full }, async (server, bystander) => {
    const others = await Promise.all(times(63, () => RawSocket.upgraded(server.port)));
    await bystander.until(() => bystander.players.size === 65);
    const closure = await (await BaseClient.connect(server.wsUrl)).closed();
    assert.equal(closure.code, 1013);
    assert.match(closure.reason, /full/);
    for (const raw of others) raw.hangUp();
    await bystander.until(() => bystander.players.size === 2);
    await BaseClient.join(server.wsUrl);
  });

  limit("a client has 1,000 packets a second", {}, async (server) => {
    const client = await BaseClient.join(server.wsUrl);
    for (let burst = 0; burst < 2; burst++) {
      times(900, () => client.hold({}));
      await client.watch(22);
    }
    times(5000, () => client.hold({}));
    assert.equal((await client.closed()).code, 1008);
    assert.match(client.closure.reason, /packets/);
  });

  limit("a client has 2,000 frames a second, whatever they hold", {}, async ({ port }) => {
    const repeated = (count, bytes) => Buffer.alloc(count * bytes.length, bytes);
    const begun = frame(OPCODE.binary, "", { final: false });
    const kinds = [frame(OPCODE.ping), frame(OPCODE.pong), frame(0, "", { final: false })];
    for (const kind of kinds) {
      const raw = await RawSocket.upgraded(port);
      raw.write(begun, repeated(3900, kind), frame(OPCODE.ping, "alive"));
      await until(() => raw.unread.includes("alive"));
      const closure = await raw.write(repeated(20_000, kind)).closure();
      assert.deepEqual(closure, { code: 1008, reason: "too many frames, counting pings" });
    }
  });

  limit("a player has 200 edits a second, in bursts of 1,000", {}, async (server) => {
    const client = await BaseClient.join(server.wsUrl);
    let sent = 0;
    const edit = async (count) => {
      times(count, () => {
        const min = [(sent % 64) * 2, 16, (sent++ >> 6) * 2];
        client.send(
          packet.edit(
            EDIT.build,
            min,
            min.map((value) => value + 2),
          ),
        );
      });
      const answered = async () =>
        (await server.metrics()).qek_edits_total + (await refusals(server, "edit"));
      await client.until(async () => (await answered()) === sent);
      return refusals(server, "edit");
    };
    assert.equal(await edit(900), 0);
    await client.watch(20);
    assert.equal(await edit(280), 0);
    await client.watch(20);
    assert.ok((await edit(900)) > 0);
    await client.until(() => client.messages.some((text) => /200 a second/.test(text)));
  });

  const proxied = ["--trusted-proxy", "127.0.0.1"];
  const fourEach = ["--max-connections-per-address", "4"];
  const few = { args: [...proxied, ...fourEach] };
  const play = async (port, headers) => {
    const raw = await RawSocket.connect(port);
    assert.equal((await raw.write(handshake(headers)).response()).status, 101);
    return raw;
  };
  limit("an address has so many connections", few, async ({ port }) => {
    const visitor = { "X-Forwarded-For": "192.0.2.1" };
    const held = await Promise.all(times(4, () => play(port, visitor)));
    assert.match((await exchange(port, handshake(visitor))).text, /4 connections/);
    await play(port, { "X-Forwarded-For": "192.0.2.2" });
    await Promise.all(times(5, () => play(port, {})));
    held[0].hangUp();
    await until(async () => (await get(port, "/healthz", visitor)).status === 200);
  });

  limit("idle connections give way to new ones", few, async ({ port }) => {
    for (let visit = 0; visit < 12; visit++) {
      const raw = await RawSocket.connect(port);
      raw.write(requestHead("/healthz", { "X-Forwarded-For": "192.0.2.1" }));
      assert.equal((await raw.response()).status, 200);
    }
  });

  limit(
    "a class of 40 opens the page at once from one address",
    { args: proxied },
    async ({ port }) => {
      for (const raw of await Promise.all(times(40 * 7, () => RawSocket.connect(port)))) {
        raw.write(requestHead("/healthz", { "X-Forwarded-For": "192.0.2.1" }));
        assert.equal((await raw.response()).status, 200);
      }
      assert.ok(
        Number(/^qek_connections (\d+)/m.exec((await get(port, "/metrics")).text)[1]) > 280,
      );
    },
  );

  limit("an address has 100 requests a second", { args: proxied }, async ({ port }) => {
    const from = (address) => ({ "X-Forwarded-For": address });
    const raw = await RawSocket.connect(port);
    raw.write(requestHead("/healthz", from("192.0.2.1")).repeat(6000));
    await until(() => raw.ended);
    const text = String(raw.unread);
    assert.ok(text.match(/ 200 OK/g).length >= 2000);
    assert.match(text, / 429 [^]*100 requests a second.\n$/);
    assert.equal((await get(port, "/healthz", from("192.0.2.2"))).status, 200);
  });

  limit("an untrusted X-Forwarded-For counts for nothing", { args: fourEach }, async ({ port }) => {
    await Promise.all(times(5, () => play(port, { "X-Forwarded-For": "192.0.2.1" })));
  });

  const ulimits = ["--nofile=128"];
  limit("connections leave descriptors for saving", { ulimits }, async ({ port }, bystander) => {
    const crowd = await Promise.all(times(200, () => RawSocket.connect(port)));
    if (process.platform === "linux") assert.equal((await crowd.at(-1).response()).status, 503);
    await bystander.ask(packet.saveMap("copy"), /^saved/);
    for (const raw of crowd) raw.hangUp();
    await until(async () => (await get(port, "/healthz")).status === 200);
  });

  limit("a client that is not reading has a map and 1 MiB", {}, async (server, bystander) => {
    const isDropped = () => /dropped .*not reading/.test(server.log());
    const fallBehind = async (bytes) => {
      const raw = await RawSocket.upgraded(server.port);
      raw.socket.pause();
      // In batches, to stay within the limit on frames. Each pong is 127 bytes.
      for (let left = Math.floor(bytes / 127); left > 0 && !isDropped(); left -= 350) {
        raw.write(...times(Math.min(left, 350), () => frame(OPCODE.ping, "x".repeat(125))));
        await bystander.watch(4);
      }
      return raw.write(frame(OPCODE.ping, "the last"));
    };
    const behind = await fallBehind(0.95 * MIB);
    behind.socket.resume();
    await until(() => behind.unread.includes("the last"));
    assert.equal(await refusals(server, "client"), 0);
    await fallBehind(3 * MIB);
    await until(isDropped);
    assert.equal(await refusals(server, "client"), 1);
  });

  limit("one edit has a bounded number of nodes", {}, async (server, bystander) => {
    bystander.send(packet.edit(EDIT.build, [0, 512, 0], [1024, 520, 1024]));
    await bystander.until(() => leafAt(bystander.map, [1000, 512, 1000]).type === 1);
    const huge = packet.edit(EDIT.build, [2, 2, 2], [1022, 1022, 1022]);
    await bystander.ask(huge, /refused.*(large|much)/);
    assert.equal((await server.metrics()).qek_edits_total, 1);
  });

  limit("a map has 32 MiB", { memoryMib: 768 }, async (server, bystander) => {
    const largest = cmapOfSize(32 * MIB);
    fs.writeFileSync(path.join(server.maps, "over.cmap"), cmapOfSize(32 * MIB + 32));
    fs.writeFileSync(path.join(server.maps, "largest.cmap"), largest);
    fs.copyFileSync(path.join(server.maps, "plain.cfg"), path.join(server.maps, "largest.cfg"));
    await bystander.ask(packet.loadMap("over"), /over.*(32 MiB|larger)/);
    await bystander.ask(packet.loadMap("largest"), /^loaded/);
    await bystander.until(() => bystander.map.equals(largest));
    const cell = packet.edit(EDIT.build, [1000, 1000, 1000], [1002, 1002, 1002]);
    await bystander.ask(cell, /refused.*32 MiB/);
  });

  limit("a server has 1,000 saved maps", {}, async ({ maps }, bystander) => {
    const saved = fs.readdirSync(maps).filter((name) => name.endsWith(".cmap")).length;
    times(999 - saved, (i) => fs.writeFileSync(path.join(maps, `m${i}.cmap`), bystander.map));
    await bystander.ask(packet.saveMap("last"), /^saved/);
    await bystander.ask(packet.saveMap("extra"), /1,?000/);
    assert.ok(!fs.existsSync(path.join(maps, "extra.cmap")));
  });
});
