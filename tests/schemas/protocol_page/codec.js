// Reads and writes extended packets, going only by docs/protocol.md. A packet, an event, a change
// and a request have their name as `type`. An enum is its name, and a u64 is 16 hexadecimal digits.

import assert from "node:assert/strict";
import { hashOf, hex64, readNode, readPackedNode, writeNode } from "./world.js";

/** @import { Layout, Page } from "./page.js" */

/** @type {Record<string, [size: number, method: string]>} as Buffer calls them */
const NUMBERS = {
  u8: [1, "UInt8"],
  u16: [2, "UInt16LE"],
  u32: [4, "UInt32LE"],
  u64: [8, "BigUInt64LE"],
  i8: [1, "Int8"],
  i16: [2, "Int16LE"],
  i32: [4, "Int32LE"],
  f32: [4, "FloatLE"],
};

export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes;
  }

  /** @param {number} count */
  take(count) {
    assert.ok(count <= this.rest.length, "it is too short");
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  /** @param {string} type */
  number(type) {
    const [size, method] = NUMBERS[type];
    return this.take(size)[`read${method}`]();
  }

  /** @returns {number} */
  varint() {
    const byte = this.number("u8");
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.varint();
  }
}

/** @type {(number: number) => number[]} */
const varint = (number) =>
  number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...varint(number >> 7)];

/** @param {number[]} bytes */
const withLength = (bytes) => [...varint(bytes.length), ...bytes];

export class Codec {
  /** What it has read: each struct by name, and each other thing as its table and its name. */
  seen = new Set();

  /** @param {Page} page @param {number} protocol */
  constructor(page, protocol) {
    this.page = page;
    this.protocol = protocol;
  }

  /** Those that this protocol has. @template {{since: number}} T @param {T[]} things */
  known(things) {
    return things.filter(({ since }) => since <= this.protocol);
  }

  /**
   * Unlike a real client it skips nothing, since the page must account for every byte.
   * @param {string} way the heading of a table of packets
   * @param {Buffer} bytes
   */
  decode(way, bytes) {
    const reader = new Reader(bytes);
    const layout = this.#kind(way, this.page.packets.get(way), reader.number("u8"));
    const packet = { type: layout.name, ...this.#readFields(layout, reader) };
    assert.equal(reader.rest.length, 0, `${layout.name} has more bytes than the page says`);
    return packet;
  }

  /** @param {string} way @param {{type: string}} packet */
  encode(way, packet) {
    const layout = this.page.packets.get(way).find(({ name }) => name === packet.type);
    return Buffer.from([layout.number, ...this.#fieldBytes(layout, packet)]);
  }

  /** @param {string} table @param {Layout[]} layouts @param {number} wanted */
  #kind(table, layouts, wanted) {
    const layout = this.known(layouts).find(({ number }) => number === wanted);
    assert.ok(layout, `"${table}" has no ${wanted} in protocol ${this.protocol}`);
    this.seen.add(`${table}: ${layout.name}`);
    return layout;
  }

  /** @param {Layout} layout @param {Reader} reader */
  #readFields(layout, reader) {
    const fields = this.known(layout.fields);
    return Object.fromEntries(fields.map(({ name, type }) => [name, this.#read(type, reader)]));
  }

  /** @param {Layout} layout @param {Reader} reader */
  #readStruct(layout, reader) {
    if (this.protocol === 1) return this.#readFields(layout, reader);
    const record = new Reader(reader.take(reader.varint()));
    const value = this.#readFields(layout, record);
    assert.equal(record.rest.length, 0, `${layout.name} has more bytes than the page says`);
    return value;
  }

  /** @param {string} type @param {Reader} reader @returns {any} */
  #read(type, reader) {
    const { enums, variants, structs, fixedStructs } = this.page;
    if (type === "u64") return hex64(reader.number(type));
    if (type in NUMBERS) return reader.number(type);
    if (type === "flag") return [false, true][reader.number("u8")];
    if (type === "text") return reader.take(reader.varint()).toString();
    if (type.startsWith("[")) {
      return Array.from({ length: reader.varint() }, () => this.#read(type.slice(1, -1), reader));
    }
    if (type === "Node" || type === "PackedNode") {
      const node = type === "Node" ? readNode(reader) : readPackedNode(reader);
      return { ...node, hash: hex64(hashOf(node)) };
    }
    if (enums.has(type)) {
      const name = enums.get(type)[reader.number("u8")];
      this.seen.add(`${type}: ${name}`);
      return name;
    }
    if (variants.has(type)) {
      const layout = this.#kind(type, variants.get(type), reader.number("u8"));
      return { type: layout.name, ...this.#readStruct(layout, reader) };
    }
    this.seen.add(type);
    if (fixedStructs.has(type)) return this.#readFields(fixedStructs.get(type), reader);
    assert.ok(structs.has(type), `the page does not define ${type}`);
    return this.#readStruct(structs.get(type), reader);
  }

  /** @param {Layout} layout @param {any} value */
  #fieldBytes(layout, value) {
    return this.known(layout.fields).flatMap(({ name, type }) => this.#bytes(type, value[name]));
  }

  /** @param {Layout} layout @param {any} value */
  #structBytes(layout, value) {
    const bytes = this.#fieldBytes(layout, value);
    return this.protocol === 1 ? bytes : withLength(bytes);
  }

  /** Only a server writes a PackedNode. @param {string} type @param {any} value @returns {number[]} */
  #bytes(type, value) {
    const { enums, variants, structs, fixedStructs } = this.page;
    if (type in NUMBERS) {
      const [size, method] = NUMBERS[type];
      const bytes = Buffer.alloc(size);
      bytes[`write${method}`](type === "u64" ? BigInt(`0x${value}`) : value);
      return [...bytes];
    }
    if (type === "flag") return [Number(value)];
    if (type === "text") return withLength([...Buffer.from(value)]);
    if (type.startsWith("[")) {
      return [
        ...varint(value.length),
        ...value.flatMap((/** @type {any} */ item) => this.#bytes(type.slice(1, -1), item)),
      ];
    }
    if (type === "Node") return writeNode(value);
    if (enums.has(type)) return [enums.get(type).indexOf(value)];
    if (variants.has(type)) {
      const layout = variants.get(type).find(({ name }) => name === value.type);
      return [layout.number, ...this.#structBytes(layout, value)];
    }
    if (fixedStructs.has(type)) return this.#fieldBytes(fixedStructs.get(type), value);
    return this.#structBytes(structs.get(type), value);
  }
}

/** The `run` of a RunData. @param {Buffer} bytes */
export function readRun(bytes) {
  const reader = new Reader(bytes);
  const [version, x, y, z, yaw] = ["u16", "f32", "f32", "f32", "u16"].map((type) =>
    reader.number(type),
  );
  const count = reader.rest.length / 6;
  const turn = (/** @type {number} */ n) => (n % 2 === 0 ? n / 2 : -(n + 1) / 2);
  let last = { aim: { yaw: 0, pitch: 0 }, buttons: 0 };
  const commands = Array.from({ length: count }, (_, at) => {
    const byte = [0, 1, 2, 3, 4, 5].map((plane) => reader.rest[plane * count + at]);
    [byte[1], byte[3]] = [
      ((byte[3] & 0xf) << 4) | (byte[1] & 0xf),
      (byte[3] & 0xf0) | (byte[1] >> 4),
    ];
    const [ofYaw, ofPitch, ofButtons] = [0, 2, 4].map((low) => byte[low] | (byte[low + 1] << 8));
    const aim = {
      yaw: (last.aim.yaw + turn(ofYaw)) & 0xffff,
      pitch: ((last.aim.pitch + turn(ofPitch)) << 16) >> 16,
    };
    return (last = { aim, buttons: last.buttons ^ ofButtons });
  });
  return { sim_version: version, spawn: { position: { x, y, z }, yaw }, commands };
}
