import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import WebSocket from "ws";
import { noticeText } from "../../support/editor_client.js";
import { runQek, scratchFolder, startServer, until } from "../../support/server.js";

/** Builds a map script into a server's folder. */
export async function buildMap(folder, name, script) {
  const source = path.join(folder, `${name}.edits`);
  const cmap = path.join(folder, "maps", `${name}.cmap`);
  fs.mkdirSync(path.dirname(cmap), { recursive: true });
  fs.writeFileSync(source, script);
  const built = await runQek(["map", "build", source, "-o", cmap]);
  assert.equal(built.code, 0, built.stderr);
  return cmap;
}

/** A server on the bare floor plane, with one spawn point, no bots and the default rules. */
export async function startOnPlain({ args = [], ...options } = {}) {
  const folder = scratchFolder();
  await buildMap(folder, "plain", "spawn 512 16 512\nbots 0\n");
  return startServer({ folder, args: ["--map", "plain", ...args], ...options });
}

/** A stand-in for the page, to pass to --web. */
export function pageFolder() {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, "index.html"), "<p>Qek</p>\n".repeat(100));
  return folder;
}

/** The report of each recording or edit log in the folders, all of which must verify. */
export async function verifyAll(...folders) {
  const { code, stdout, stderr } = await runQek(["replay", "verify", "--json", ...folders]);
  assert.equal(code, 0, stdout + stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Has an EditorClient run the lane, with a pause after the start. Gives what the server says of it,
 * or "closed".
 */
export function runAlongLane(client, { idleTicks = 0, ticksPerSecond = 60 } = {}) {
  const [PLAY, FORWARD, RUN_UP_TICKS] = [[0x13, 1], 1, 20];
  client.send(PLAY);
  const began = performance.now();
  let sent = 0;
  return until(() => {
    for (; sent < ((performance.now() - began) * ticksPerSecond) / 1000; sent++) {
      client.act(sent + 1, sent > RUN_UP_TICKS && sent <= RUN_UP_TICKS + idleTicks ? 0 : FORWARD);
    }
    return client.notices.find((text) => text.includes("ranked")) ?? (client.isClosed && "closed");
  });
}

/** A client that asks for the extended packets, only so that it can use the console. */
export class ConsoleClient {
  notices = [];
  mayEdit = undefined;
  closure = null;

  static async connect(url, { name = "admin", token = "", ...options } = {}) {
    const client = new ConsoleClient(new WebSocket(url, options));
    await once(client.socket, "open");
    client.socket.send(Buffer.from([0x10, 1, 0, 1, 0, ...counted(token), ...counted(name)]));
    await until(() => client.mayEdit !== undefined || client.closure);
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("close", (code, reason) => (this.closure = { code, reason: String(reason) }));
    socket.on("message", (bytes) => {
      if (bytes[0] === 0x20) this.mayEdit = bytes[1] === 1;
      if (bytes[0] === 0x27) this.notices.push(noticeText(bytes));
    });
  }

  /** Gives the first notice after the line that matches. */
  run(line, pattern) {
    const seen = this.notices.length;
    this.socket.send(Buffer.from([0x12, ...counted(line)]));
    return until(() => this.notices.slice(seen).find((text) => pattern.test(text)));
  }
}

const counted = (text) => [Buffer.byteLength(text), ...Buffer.from(text)];
