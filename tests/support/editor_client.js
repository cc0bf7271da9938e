// A client of protocol 1 that edits and uploads as fast as it is told to.

import { once } from "node:events";
import WebSocket from "ws";
import { until } from "./server.js";

/** @param {string} text of under 128 bytes */
const counted = (text) => [Buffer.byteLength(text), ...Buffer.from(text)];
/** @param {number[]} numbers */
const words = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer);

export const request = {
  /** @type {(op: number, min: number[], max: number[], material?: number) => number[]} */
  region: (op, min, max, material = 0) => [0, op, ...words(...min, ...max), material, 0],
  /** @type {(min: number[], max: number[]) => number[]} */
  copy: (min, max) => [6, ...words(...min, ...max)],
  /** @type {(min: number[], quarterTurns: number) => number[]} */
  paste: (min, quarterTurns) => [7, ...words(...min), 0, quarterTurns],
  undo: [10],
  redo: [11],
};

/** Its length takes a second byte from 128 on. @param {Buffer} notice */
export const noticeText = (notice) => notice.toString("utf8", notice[3] < 128 ? 4 : 5);

export class EditorClient {
  id = 0;
  maps = 0;
  /** @type {string[]} */
  notices = [];
  isClosed = false;
  #serial = 0;
  #sequence = 0;
  /** @type {Map<number, (refusal: string) => void>} */
  #unanswered = new Map();

  /** Resolves once it has the map. @type {(url: string, token?: string, name?: string) => Promise<EditorClient>} */
  static async join(url, token = "", name = "") {
    const client = new EditorClient(new WebSocket(url, { maxPayload: 0 }));
    await once(client.socket, "open");
    await client.introduce(token, name);
    return client;
  }

  /** On an open socket. Resolves once it has the map, or is closed. @param {string} token @param {string} name */
  introduce(token, name) {
    this.send([0x10, 1, 0, 1, 0, ...counted(token), ...counted(name)]);
    return until(() => this.maps > 0 || this.isClosed);
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.socket = socket;
    socket.on("error", () => {}); // a close follows
    socket.on("close", () => (this.isClosed = true));
    /** @type {Promise<{ code: number, reason: string }>} */
    this.closed = new Promise((resolve) =>
      socket.on("close", (code, reason) => resolve({ code, reason: String(reason) })),
    );
    socket.on("message", (/** @type {Buffer} */ bytes) => this.#receive(bytes));
  }

  /** @param {number[]} bytes */
  send(bytes) {
    this.socket.send(Buffer.from(bytes));
  }

  /** @param {string} line */
  command(line) {
    this.send([0x12, ...counted(line)]);
  }

  /** One tick's command. @type {(sequence: number, buttons: number) => void} */
  act(sequence, buttons) {
    this.send([0x11, ...words(sequence), 1, 0, 0, 0, 0, buttons & 0xff, buttons >> 8]);
  }

  /** Gives the next notice that matches. @type {(line: string, pattern: RegExp) => Promise<string>} */
  ask(line, pattern) {
    const seen = this.notices.length;
    this.command(line);
    return until(() => this.notices.slice(seen).find((text) => pattern.test(text)));
  }

  /** Gives the refusal, or "" once the edit is made. @type {(bytes: number[]) => Promise<string>} */
  edit(bytes) {
    const sequence = (this.#sequence = (this.#sequence % 0xffff) + 1);
    this.send([0x14, sequence & 0xff, sequence >> 8, this.#serial, ...bytes]);
    return new Promise((resolve) => this.#unanswered.set(sequence, resolve));
  }

  /** Sends 4,000 zeroes as a piece of a file. @type {(totalBytes: number, offset: number) => void} */
  uploadPiece(totalBytes, offset) {
    const head = [0x16, ...counted("upload"), ...words(totalBytes, offset), 0xa0, 0x1f];
    this.socket.send(Buffer.concat([Buffer.from(head)], head.length + 4000));
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    /** @type {(sequence: number, refusal: string) => void} */
    const answer = (sequence, refusal) => {
      this.#unanswered.get(sequence)?.(refusal);
      this.#unanswered.delete(sequence);
    };
    if (bytes[0] === 0x01) this.id = bytes[1];
    if (bytes[0] === 0x24) [this.#serial, this.maps] = [bytes[1], this.maps + 1];
    if (bytes[0] === 0x25 && bytes[1] === this.id) answer(bytes.readUInt16LE(2), "");
    if (bytes[0] === 0x26) answer(bytes.readUInt16LE(1), noticeText(bytes));
    if (bytes[0] === 0x27) this.notices.push(bytes.toString("utf8", 4));
  }
}
