// HTTP and WebSocket bytes written by hand, for what no well-behaved library would send.

import { once } from "node:events";
import net from "node:net";
import { until } from "../../support/server.js";

export const OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

/** A client's frame. `sizeBytes` forces the 2-byte or the 8-byte form of the length. */
export function frame(opcode, content = "", { final = true, masked = true, sizeBytes } = {}) {
  const payload = Buffer.from(content);
  sizeBytes ??= payload.length < 126 ? 0 : payload.length < 65536 ? 2 : 8;
  const size = Buffer.alloc(8);
  size.writeBigUInt64BE(BigInt(payload.length));
  const short = { 0: payload.length, 2: 126, 8: 127 }[sizeBytes];
  const mask = masked ? Buffer.of(0x37, 0xfa, 0x21, 0x3d) : Buffer.of();
  return Buffer.concat([
    Buffer.of((final ? 0x80 : 0) | opcode, (masked ? 0x80 : 0) | short),
    size.subarray(8 - sizeBytes),
    mask,
    masked ? payload.map((byte, i) => byte ^ mask[i % 4]) : payload,
  ]);
}

export function requestHead(path, headers = {}, method = "GET") {
  const lines = Object.entries({ Host: "localhost", ...headers }).map((pair) => pair.join(": "));
  return [`${method} ${path} HTTP/1.1`, ...lines, "", ""].join("\r\n");
}

export function handshake(headers = {}, path = "/ws") {
  return requestHead(path, {
    Upgrade: "websocket",
    Connection: "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
    ...headers,
  });
}

export class RawSocket {
  unread = Buffer.of();
  ended = false;

  static async connect(port, host = "127.0.0.1") {
    const raw = new RawSocket(net.connect({ port, host, noDelay: true }));
    await once(raw.socket, "connect");
    return raw;
  }

  /** Connects and completes the handshake. */
  static async upgraded(port, headers) {
    const raw = await RawSocket.connect(port);
    const response = await raw.write(handshake(headers)).response();
    if (response.status !== 101) throw new Error(`the handshake got ${response.status}`);
    return raw;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("data", (bytes) => (this.unread = Buffer.concat([this.unread, bytes])));
    socket.on("close", () => (this.ended = true));
    socket.on("error", () => {}); // a close follows
  }

  write(...pieces) {
    this.socket.write(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
    return this;
  }

  async #waitFor(condition) {
    if (!condition()) await until(() => condition() || this.ended);
    if (!condition()) throw new Error(`the connection ended after "${this.unread}"`);
  }

  async take(count) {
    await this.#waitFor(() => this.unread.length >= count);
    const bytes = this.unread.subarray(0, count);
    this.unread = this.unread.subarray(count);
    return bytes;
  }

  async response({ hasBody = true } = {}) {
    await this.#waitFor(() => this.unread.includes("\r\n\r\n"));
    const head = String(await this.take(this.unread.indexOf("\r\n\r\n") + 4));
    const pairs = [...head.matchAll(/^([\w-]+): (.*)\r$/gm)];
    const headers = Object.fromEntries(pairs.map(([, name, value]) => [name.toLowerCase(), value]));
    const body = await this.take(hasBody ? Number(headers["content-length"] ?? 0) : 0);
    return { status: Number(head.split(" ")[1]), headers, body, text: String(body) };
  }

  async frame() {
    const [first, short] = await this.take(2);
    let size = short;
    if (short === 126) size = (await this.take(2)).readUInt16BE();
    if (short === 127) size = Number((await this.take(8)).readBigUInt64BE());
    return { opcode: first & 0x0f, payload: await this.take(size) };
  }

  /** Skips to the next frame of a kind. */
  async frameOf(opcode) {
    for (;;) {
      const next = await this.frame();
      if (next.opcode === opcode) return next.payload;
    }
  }

  async closure() {
    const payload = await this.frameOf(OPCODE.close);
    return { code: payload.readUInt16BE(), reason: payload.toString("utf8", 2) };
  }

  hangUp() {
    this.socket.destroy();
  }
}

/** Sends bytes on a connection of their own, and gives the response. */
export async function exchange(port, bytes, host) {
  const raw = await RawSocket.connect(port, host);
  const response = await raw.write(bytes).response();
  raw.hangUp();
  return response;
}

export const get = (port, path, headers) => exchange(port, requestHead(path, headers));
