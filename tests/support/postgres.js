// A real PostgreSQL of the test's own, on loopback.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { freePort, scratchFolder, startProgram, until } from "./server.js";
import { skipWithoutTool } from "./tools.js";

export const PASSWORD = "a-secret-of-the-database";
const NOBODY = 65534;
const DEBIAN_FOLDER = "/usr/lib/postgresql";

function findPrograms() {
  const versions = fs.existsSync(DEBIAN_FOLDER) ? fs.readdirSync(DEBIAN_FOLDER) : [];
  const folders = [
    ...versions.map((version) => path.join(DEBIAN_FOLDER, version, "bin")),
    ...(process.env.PATH ?? "").split(path.delimiter),
  ];
  return folders.find((folder) => fs.existsSync(path.join(folder, "initdb")));
}

const programs = findPrograms();
export const skipWithoutPostgres = skipWithoutTool(programs !== undefined, "no PostgreSQL");

export class Postgres {
  #folder = scratchFolder();
  #databases = 0;
  /** PostgreSQL refuses to run as root. */
  #asUser =
    process.getuid() === 0
      ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"]
      : [];
  port = 0;
  /** @type {string[]} */
  settings = [];
  /** @type {ReturnType<typeof startProgram>} */
  program;

  /** Without `fsync`, what is committed survives PostgreSQL's own crash but not the machine's. */
  static async create(settings = ["fsync=off"]) {
    const postgres = Object.assign(new Postgres(), { settings, port: await freePort() });
    await postgres.#initialise();
    await postgres.start();
    return postgres;
  }

  async #initialise() {
    fs.writeFileSync(path.join(this.#folder, "password"), PASSWORD);
    if (this.#asUser.length > 0) {
      for (const name of [".", "password"])
        fs.chownSync(path.join(this.#folder, name), NOBODY, NOBODY);
    }
    const options =
      "-D data -U qek --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
    const initdb = this.#run("initdb", options.split(" "));
    assert.equal(await initdb.exited, 0, initdb.stderr);
  }

  /** @param {string} name @param {string[]} args */
  #run(name, args) {
    return startProgram([...this.#asUser, path.join(programs, name), ...args], {
      cwd: this.#folder,
    });
  }

  async start() {
    const settings = [
      "listen_addresses=127.0.0.1",
      "unix_socket_directories=",
      `port=${this.port}`,
    ];
    const options = [...settings, ...this.settings].flatMap((each) => ["-c", each]);
    this.program = this.#run("postgres", ["-D", "data", ...options]);
    await until(() => {
      assert.equal(this.program.code, undefined, this.program.stderr);
      return this.program.stderr.includes("ready to accept connections");
    });
  }

  /** As a crash would: it saves nothing, and recovers from its log at the next start. */
  stop() {
    return this.program.stop("SIGQUIT");
  }

  /** @param {string} name */
  urlOf(name) {
    return `postgresql://qek:${PASSWORD}@127.0.0.1:${this.port}/${name}`;
  }

  /** Gives its URL. */
  async newDatabase() {
    const name = `fleet${++this.#databases}`;
    await this.query(this.urlOf("postgres"), `CREATE DATABASE ${name}`);
    return this.urlOf(name);
  }

  /** Gives the rows, each a list of strings. @param {string} url @param {string} sql */
  async query(url, sql) {
    const psql = this.#run("psql", ["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, url]);
    assert.equal(await psql.exited, 0, psql.stderr);
    return psql.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("|"));
  }
}
