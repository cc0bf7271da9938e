// RFC 6455 on real sockets, against qek-ws-echo. The rules for single frames are in tests/server/net.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { buildFolder, startProgram, until } from "../../support/server.js";
import { OPCODE, RawSocket, frame, handshake } from "./raw.js";

const MIB = 1 << 20;

describe("qek-ws-echo", { concurrency: true }, () => {
  let echo, port;
  before(async () => {
    echo = startProgram([path.join(buildFolder, "qek-ws-echo"), "0"]);
    port = Number((await echo.printed(/:(\d+)\//))[1]);
  });
  after(async () => assert.equal(await echo.stop(), 0));

  it("echoes every length form to another implementation, up to 16 MiB", async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
    await once(socket, "open");
    for (const size of [0, 125, 126, 65535, 65536, 16 * MIB]) {
      const sent = randomBytes(size);
      socket.send(sent);
      const [received, isBinary] = await once(socket, "message");
      assert.ok(isBinary && received.equals(sent), `${size} bytes`);
    }
    socket.send(Buffer.alloc(16 * MIB + 1));
    assert.equal((await once(socket, "close"))[0], 1009);
  });

  it("reads frames sent in the same write as the handshake", async () => {
    const raw = await RawSocket.connect(port);
    raw.write(handshake({ Connection: "keep-alive, Upgrade" }), frame(OPCODE.text, "early"));
    assert.equal((await raw.response()).status, 101);
    assert.equal(String(await raw.frameOf(OPCODE.text)), "early");
    raw.hangUp();
  });

  it("answers a ping between fragments that arrive a byte at a time", async () => {
    const raw = await RawSocket.upgraded(port);
    const euro = Buffer.from("€");
    const bytes = Buffer.concat([
      frame(OPCODE.text, euro.subarray(0, 1), { final: false, sizeBytes: 8 }),
      frame(OPCODE.ping, "there?"),
      frame(OPCODE.continuation, euro.subarray(1), { sizeBytes: 2 }),
    ]);
    for (const byte of bytes) await sleep(2, raw.write([byte]));
    assert.deepEqual(await raw.frame(), { opcode: OPCODE.pong, payload: Buffer.from("there?") });
    assert.deepEqual(await raw.frame(), { opcode: OPCODE.text, payload: euro });
    raw.hangUp();
  });

  it("finishes its echo, answers a close with the same code, and hangs up", async () => {
    const raw = await RawSocket.upgraded(port);
    raw.write(frame(OPCODE.binary, Buffer.alloc(MIB)), frame(OPCODE.close, [0x0b, 0xb8]));
    assert.equal((await raw.frameOf(OPCODE.binary)).length, MIB);
    assert.equal((await raw.closure()).code, 3000);
    await until(() => raw.ended);
  });

  it("gets its reason through to a peer that breaks a rule and keeps sending", async () => {
    const raw = await RawSocket.upgraded(port);
    raw.write(frame(OPCODE.binary, Buffer.alloc(MIB), { masked: false }));
    const { code, reason } = await raw.closure();
    assert.equal(code, 1002);
    assert.match(reason, /mask/);
    await until(() => raw.ended);
  });

  it("drops a peer that ignores pings, and keeps an idle one that answers", async () => {
    const idle = new WebSocket(`ws://127.0.0.1:${port}/`);
    await once(idle, "open");
    const dead = await RawSocket.upgraded(port);
    await dead.frameOf(OPCODE.ping);
    await until(() => dead.ended);
    idle.send("still here");
    assert.equal(String((await once(idle, "message"))[0]), "still here");
    idle.terminate();
  });
});
