// Three real servers on one database, behind real nginx.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { LANE_SCRIPT, YARD_SCRIPT } from "./arena.js";
import { startRouter } from "./nginx.js";
import { freePort, runQek, scratchFolder, startServer, until } from "./server.js";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** A maps folder with "yard", on which the main room starts, and the course "lane". */
async function buildMaps() {
  const folder = scratchFolder();
  fs.mkdirSync(path.join(folder, "maps"));
  for (const [name, script] of Object.entries({ yard: YARD_SCRIPT, lane: LANE_SCRIPT })) {
    fs.writeFileSync(path.join(folder, name), script);
    const built = await runQek(["map", "build", name, "-o", `maps/${name}.cmap`], { cwd: folder });
    assert.equal(built.code, 0, built.stderr);
  }
  fs.writeFileSync(path.join(folder, "maps/.current"), "yard\n");
  return path.join(folder, "maps");
}

export class Fleet {
  /** The running ones. @type {Server[]} */
  servers = [];
  /** @type {Server[]} */
  #everStarted = [];
  /** @type {Awaited<ReturnType<typeof startRouter>>} */
  router;

  /**
   * @param {import("./postgres.js").Postgres} postgres
   * @param {{ args?: string[], env?: Record<string, string>, size?: number }} [options]
   */
  static async start(postgres, { args = [], env = {}, size = 3 } = {}) {
    const fleet = new Fleet(postgres, await postgres.newDatabase(), args, env);
    await fleet.admin("copy-in", "--maps", await buildMaps());
    const ports = await Promise.all(Array.from({ length: size }, freePort));
    await Promise.all(ports.map((port) => fleet.add(port)));
    fleet.router = await startRouter(ports);
    return fleet;
  }

  /**
   * @param {import("./postgres.js").Postgres} postgres @param {string} url
   * @param {string[]} args @param {Record<string, string>} env
   */
  constructor(postgres, url, args, env) {
    this.postgres = postgres;
    this.env = { ...env, QEK_DATABASE_URL: url };
    this.args = ["--host", "127.0.0.1", "--trusted-proxy", "127.0.0.1", ...args];
  }

  /** Starts a server with an empty disk. @param {number} port */
  async add(port) {
    const server = await startServer({ port, args: this.args, env: this.env });
    this.servers.push(server);
    this.#everStarted.push(server);
    return server;
  }

  /** Gives its exit code. @param {Server} server @param {NodeJS.Signals} signal */
  remove(server, signal) {
    this.servers = this.servers.filter((each) => each !== server);
    return server.stop(signal);
  }

  /** @param {string} sql */
  query(sql) {
    return this.postgres.query(this.env.QEK_DATABASE_URL, sql);
  }

  /** Waits for a running server to hold the room. @param {string} room @returns {Promise<Server>} */
  holderOf(room) {
    return until(async () => {
      const held = await this.query("SELECT room, address FROM leases JOIN servers ON id = server");
      const address = held.find(([name]) => name === room)?.[1];
      return this.servers.find((server) => address === `127.0.0.1:${server.port}`);
    });
  }

  /** Runs `qek admin`, which must succeed, and gives what it prints. @param {string[]} args */
  async admin(...args) {
    const { code, stdout, stderr } = await runQek(["admin", ...args], { env: this.env });
    assert.equal(code, 0, stderr);
    return stdout;
  }

  log() {
    return this.#everStarted.map((server) => `--- ${server.port}\n${server.log()}`).join("");
  }

  /** Gives the servers' exit codes. */
  async stop() {
    for (const server of this.servers) server.stop("SIGCONT");
    const codes = await Promise.all(this.servers.map((server) => this.remove(server, "SIGTERM")));
    await this.router.stop();
    return codes;
  }
}
