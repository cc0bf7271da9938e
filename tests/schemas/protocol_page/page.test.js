// Holds the tables of docs/protocol.md to Qek's own encoders.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { buildFolder } from "../../support/server.js";
import { Codec, Reader, readRun } from "./codec.js";
import { Page, pageText, quotedIn } from "./page.js";
import { hashOf, hex64, readNode } from "./world.js";

const printed = execFileSync(path.join(buildFolder, "tests/qek-packet-samples"), {
  maxBuffer: Infinity,
})
  .toString()
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));
const page = new Page(pageText);

/** `whole`, with only the fields that `part` has, at every depth. @param {any} whole @param {any} part @returns {any} */
function cutDown(whole, part) {
  if (typeof whole !== "object" || typeof part !== "object") return whole;
  if (Array.isArray(whole)) return whole.map((item, at) => cutDown(item, part[at]));
  return Object.fromEntries(Object.keys(part).map((key) => [key, cutDown(whole[key], part[key])]));
}

/** Reads and writes each sample, and returns the codec that did. @param {Page} from @param {number} protocol */
function checkSamples(from, protocol) {
  const codec = new Codec(from, protocol);
  for (const { way, bytes, packet } of printed.filter((line) => line.protocol === protocol)) {
    const read = codec.decode(way, Buffer.from(bytes));
    // A sample fills every member, and protocol 1 carries only some.
    assert.deepEqual(read, protocol === 1 ? cutDown(packet, read) : packet);
    if (packet.type !== "MapPacked") assert.deepEqual([...codec.encode(way, packet)], bytes);
  }
  return codec;
}

for (const protocol of [1, 2]) {
  test(`protocol ${protocol}: the page gives every packet as the encoders do, and nothing else`, () => {
    const codec = checkSamples(page, protocol);
    const kinds = [...page.packets, ...page.variants].flatMap(([table, layouts]) =>
      codec.known(layouts).map(({ name }) => `${table}: ${name}`),
    );
    const structs = codec.known([...page.structs.values(), ...page.fixedStructs.values()]);
    const values = [...page.enums].flatMap(([type, names]) =>
      names.map((name) => `${type}: ${name}`),
    );
    const onPage = [
      ...kinds,
      ...structs.map(({ name }) => name),
      ...(protocol === 2 ? values : []),
    ];
    assert.deepEqual(
      onPage.filter((thing) => !codec.seen.has(thing)),
      [],
    );
  });
}

test("a page with any kind of slip fails", () => {
  const slips = [
    ["`frags`, `deaths`, `ping_ms`", "`deaths`, `frags`, `ping_ms`"],
    ["`spare_commands` | `i8`", "`spare_commands` | `u8`"],
    ["`winner_name` | `text` | 2", "`winner_name` | `text` |"],
    ["`ticks_ago`", "`ticks_since`"],
    ["0x32 **Watch**", "0x33 **Watch**"],
    ["| 11 **Redo** | | | | |\n", ""],
    ["`ban`, `mute`", "`mute`, `ban`"],
    [", `renamed`", ""],
  ];
  for (const [right, wrong] of slips) {
    assert.ok(pageText.includes(right), right);
    const slipped = new Page(pageText.replace(right, wrong));
    assert.throws(
      () => [1, 2].map((protocol) => checkSamples(slipped, protocol)),
      assert.AssertionError,
      right,
    );
  }
});

test("the masks of buttons, status and causes are the code's", () => {
  assert.deepEqual(page.bits, printed.find((line) => line.bits).bits);
});

test("a run reads as the page says", () => {
  const { run, bytes } = printed.find((line) => line.run);
  assert.deepEqual(readRun(Buffer.from(bytes)), run);
});

test("the page's examples are right", () => {
  const bytesIn = (/** @type {string} */ cell) =>
    Buffer.from(quotedIn(cell)[0].replaceAll(" ", ""), "hex");
  const commands = [{ aim: { yaw: 16384, pitch: 0 }, buttons: page.bits.buttons.forward }];
  assert.deepEqual(
    page
      .rows("Protocol")
      .map(([protocol, cell]) =>
        new Codec(page, Number(protocol)).decode("To the server", bytesIn(cell)),
      ),
    Array(2).fill({ type: "Commands", first_sequence: 7, commands }),
  );
  const examples = page.rows("Example node");
  assert.equal(examples.length, 3);
  for (const [node, hash] of examples) {
    assert.equal(hex64(hashOf(readNode(new Reader(bytesIn(node))))), quotedIn(hash)[0]);
  }
});
