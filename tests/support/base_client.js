// A client that knows only the 15 base packets, and shares no code with Qek's own.

import { once } from "node:events";
import WebSocket from "ws";
import { until } from "./server.js";

export const KEY = { forward: 1, back: 2, left: 4, right: 8, jump: 16, editing: 64, god: 128 };
export const EDIT = { carve: 0, build: 1, paint: 2 };

const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const named = (type, name) => Buffer.from([type, Buffer.byteLength(name), ...Buffer.from(name)]);

export const packet = {
  hello: (name) => Buffer.concat([Buffer.of(0x01), Buffer.from(name)], 17),
  input: ({ seq = 0, yaw = 0, pitch = 0, keys = 0 }) =>
    Buffer.from([0x03, ...shorts(seq), ...floats(yaw, pitch), keys]),
  fire: ({ yaw = 0, pitch = 0, crouch = 0 }) => Buffer.from([0x08, ...floats(yaw, pitch), crouch]),
  edit: (op, min, max, { face = 0, material = 0 } = {}) =>
    Buffer.from([0x09, op, face, material, ...shorts(...min, ...max)]),
  saveMap: (name) => named(0x0b, name),
  loadMap: (name) => named(0x0c, name),
  newMap: () => Buffer.of(0x0e),
  listMaps: () => Buffer.of(0x0f),
};

const vector = (bytes, at) => [0, 4, 8].map((offset) => bytes.readFloatLE(at + offset));

function expectLength(bytes, length) {
  if (bytes.length !== length) throw new Error(`packet ${bytes[0]} has ${bytes.length} bytes`);
}

export class BaseClient {
  id = 0;
  types = []; // of every packet, in order
  players = new Map();
  states = 0;
  map = null;
  maps = 0;
  rockets = [];
  explosions = [];
  damage = [];
  obituaries = [];
  messages = [];
  closure = null;
  #sequence = 0;

  /** Resolves when the socket is open. A refused handshake rejects. */
  static async connect(url, options) {
    const client = new BaseClient(new WebSocket(url, options));
    await once(client.socket, "open");
    return client;
  }

  /** Resolves when the client is in the arena. */
  static async join(url, { name = "base", ...options } = {}) {
    const client = await BaseClient.connect(url, options);
    client.send(packet.hello(name));
    await client.until(() => client.map && client.me?.hp > 0);
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (bytes) => this.#receive(bytes));
    socket.on("close", (code, reason) => (this.closure = { code, reason: String(reason) }));
    socket.on("error", () => {}); // a close follows
  }

  get me() {
    return this.players.get(this.id);
  }

  send(bytes) {
    this.socket.send(bytes);
  }

  hold(input) {
    this.send(packet.input({ seq: ++this.#sequence, ...input }));
  }

  /** Like `until`, but fails at once if the server closes the socket. */
  async until(condition) {
    const check = async () => {
      const value = await condition();
      if (value || !this.closure) return value;
      throw new Error("closed");
    };
    return until(check).catch((cause) => {
      const last = JSON.stringify({ closure: this.closure, messages: this.messages.slice(-3) });
      throw new Error(`waited in vain for ${condition}; ${last}`, { cause });
    });
  }

  /** Sends a packet, and gives the first console message after it that matches. */
  ask(bytes, pattern) {
    const seen = this.messages.length;
    this.send(bytes);
    return this.until(() => this.messages.slice(seen).find((text) => pattern.test(text)));
  }

  /** Waits for more STATE packets, which shows that the match is going on. */
  async watch(states = 3) {
    const goal = this.states + states;
    await this.until(() => this.states >= goal);
  }

  closed() {
    return until(() => this.closure);
  }

  leave() {
    this.socket.close(1000);
    return this.closed();
  }

  #receive(bytes) {
    this.types.push(bytes[0]);
    switch (bytes[0]) {
      case 0x01:
        expectLength(bytes, 2);
        return void (this.id = bytes[1]);
      case 0x02:
        return this.#receiveState(bytes);
      case 0x04:
        expectLength(bytes, 27);
        return this.rockets.push({
          id: bytes[1],
          owner: bytes[2],
          position: vector(bytes, 3),
          velocity: vector(bytes, 15),
        });
      case 0x05:
        expectLength(bytes, 14);
        return this.explosions.push({ rocket: bytes[1], position: vector(bytes, 2) });
      case 0x06:
        expectLength(bytes, 3);
        return this.damage.push({ player: bytes[1], delta: bytes.readInt8(2) });
      case 0x07:
        expectLength(bytes, 3);
        return this.obituaries.push({ killer: bytes[1], victim: bytes[2] });
      case 0x0a:
        this.map = bytes.subarray(1);
        return this.maps++;
      case 0x0d:
        expectLength(bytes, 3 + bytes.readUInt16LE(1));
        return this.messages.push(bytes.toString("utf8", 3));
      default:
        throw new Error(`a base client was sent packet ${bytes[0]}`);
    }
  }

  #receiveState(bytes) {
    expectLength(bytes, 2 + 30 * bytes[1]);
    this.players = new Map();
    for (let at = 2; at < bytes.length; at += 30) {
      this.players.set(bytes[at], {
        position: vector(bytes, at + 1),
        velocity: vector(bytes, at + 13),
        yaw: bytes.readFloatLE(at + 25),
        hp: bytes[at + 29],
      });
    }
    this.states++;
  }
}

/** The leaf of a .cmap that holds a point: `{type, faces}`, where type 1 is SOLID. */
export function leafAt(cmap, point) {
  let at = 32;
  const skip = () => {
    const type = cmap[at++];
    if (type === 3) for (let child = 0; child < 8; child++) skip();
    else at += [0, 6, 14][type];
  };
  for (let half = 512; cmap[at] === 3; half /= 2) {
    at++;
    const index = point.reduce((sum, value, axis) => sum + (value & half ? 1 << axis : 0), 0);
    for (let child = 0; child < index; child++) skip();
  }
  const type = cmap[at];
  return { type, faces: type === 1 ? [...cmap.subarray(at + 1, at + 7)] : [] };
}
