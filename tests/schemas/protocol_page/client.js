// An extended client that follows "A session" in docs/protocol.md.

import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { until } from "../../support/server.js";
import { Codec, Reader } from "./codec.js";
import { changed, hashOf, hex64, readNode, SplitsSlope } from "./world.js";

/** @import { Page } from "./page.js" */

const [HELLO, MAP_FULL, FIRST_EXTENDED] = [0x01, 0x0a, 0x10];
const CMAP_HEADER_BYTES = 32;

export class PageClient {
  id = 0;
  /** @type {any[]} every extended packet that has come */
  packets = [];
  /** @type {any} the MapInfo of the world that it has, while that is current */
  map = null;
  world = {};
  fetches = 0;
  #edits = 0;
  #commands = 0;
  /** @type {unknown} */
  #failure = null;

  /** Resolves once it has the map. @param {string} url @param {Page} page @param {number} protocol @param {string} name */
  static async join(url, page, protocol, name) {
    const client = new PageClient(new WebSocket(url), new Codec(page, protocol));
    await once(client.socket, "open");
    client.send("Extend", { protocol_version: protocol, sim_version: 2, token: "", name });
    await client.until(() => client.map && client.last("OwnState"));
    return client;
  }

  /** @param {WebSocket} socket @param {Codec} codec */
  constructor(socket, codec) {
    this.socket = socket;
    this.codec = codec;
    socket.on("message", (/** @type {Buffer} */ bytes) => {
      try {
        this.#receive(bytes);
      } catch (error) {
        this.#failure ??= error;
      }
    });
  }

  /** @param {string} type @param {object} fields */
  send(type, fields = {}) {
    this.socket.send(this.codec.encode("To the server", { type, ...fields }));
  }

  /** Like the plain `until`, but it fails as soon as a packet has. @param {() => any} condition */
  until(condition) {
    return until(() => {
      if (this.#failure) throw this.#failure;
      return condition();
    });
  }

  /** @param {string} type */
  last(type) {
    return this.packets.findLast((packet) => packet.type === type);
  }

  get events() {
    return this.packets.flatMap(({ events = [] }) =>
      events.map((/** @type {any} */ past) => past.event),
    );
  }

  /** Sends a packet, and gives the next one that `isAnswer`. @param {string} type @param {object} fields @param {(packet: any) => boolean} isAnswer */
  ask(type, fields, isAnswer) {
    const before = this.packets.length;
    this.send(type, fields);
    return this.until(() => this.packets.slice(before).find(isAnswer));
  }

  /** Gives its MapChanged or EditAnswer, once the world is current again. @param {object} request */
  async edit(request) {
    const sequence = ++this.#edits;
    const fields = { sequence, map_serial: this.map.serial, request };
    const answer = await this.ask("Edit", fields, (packet) => packet.sequence === sequence);
    await this.until(() => this.map);
    return answer;
  }

  /** Resolves when the server has run or dropped them. @param {object} command @param {number} count */
  play(command, count) {
    const fields = { first_sequence: this.#commands + 1, commands: Array(count).fill(command) };
    this.#commands += count;
    return this.ask("Commands", fields, ({ acknowledged }) => acknowledged === this.#commands);
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    if (bytes[0] === HELLO) this.id = bytes[1];
    if (bytes[0] === MAP_FULL)
      this.world = readNode(new Reader(bytes.subarray(1 + CMAP_HEADER_BYTES)));
    if (bytes[0] < FIRST_EXTENDED) return;
    const packet = this.codec.decode("To a client", bytes);
    if (packet.type === "MapPacked") this.world = packet.world;
    if (packet.type === "MapInfo") this.map = packet;
    if (packet.type === "MapChanged" && this.map) this.#apply(packet.change);
    if (packet.world_hash && this.map) assert.equal(hex64(hashOf(this.world)), packet.world_hash);
    this.packets.push(packet);
  }

  /** @param {object} change */
  #apply(change) {
    try {
      this.world = changed(this.world, change, this.codec.page.enums.get("Face"));
    } catch (error) {
      if (!(error instanceof SplitsSlope)) throw error;
      this.map = null;
      ++this.fetches;
      this.send("FetchMap");
    }
  }
}
