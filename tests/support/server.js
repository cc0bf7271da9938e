// Runs the real programs for tests. Nothing started here outlives the test file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const sourceFolder = fileURLToPath(new URL("../..", import.meta.url));
export const buildFolder = path.resolve(sourceFolder, process.env.QEK_BUILD ?? "build");
export const qek = path.join(buildFolder, "qek");

const PATIENCE_MS = 60_000;
/** So that no test reaches a database or a sidecar of whoever runs it. */
const UNSET = { QEK_ADMIN_PASSWORD: "", QEK_DATABASE_URL: "", AGONES_SDK_HTTP_PORT: "" };

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  folders.push(fs.mkdtempSync(path.join(os.tmpdir(), "qek-test-")));
  return folders.at(-1);
}

const reservedPorts = new Set();

/** A free port below those that the system hands out, which so stays free across a restart. */
export async function freePort() {
  for (;;) {
    const port = 20_000 + Math.floor(Math.random() * 12_000);
    if (reservedPorts.has(port)) continue;
    reservedPorts.add(port);
    const listener = net.createServer().listen(port, "127.0.0.1");
    if (!(await once(listener, "listening").catch(() => null))) continue;
    await once(listener.close(), "close");
    return port;
  }
}

/** Polls until `condition` gives something true, and returns that. */
export async function until(condition, patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
    await sleep(15);
  }
}

/**
 * Starts a program. `stdout` and `stderr` grow as it prints; `exited` and `stop` give its exit
 * code, or the signal that ended it.
 */
export function startProgram(commandLine, { env = {}, cwd = undefined } = {}) {
  const [command, ...args] = commandLine;
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...UNSET, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  children.add(child);
  const program = { pid: child.pid, stdout: "", stderr: "", code: undefined };
  child.stdout.setEncoding("utf8").on("data", (text) => (program.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (program.stderr += text));
  child.on("error", (error) => (program.stderr += error.message));
  program.exited = new Promise((resolve) => {
    child.on("close", (code, signal) => {
      children.delete(child);
      resolve((program.code = code ?? signal));
    });
  });
  /** @param {NodeJS.Signals} signal */
  program.stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return program.exited;
  };
  /** Waits for standard output to match, and gives the match. */
  program.printed = (pattern) =>
    until(() => {
      const match = pattern.exec(program.stdout);
      if (match || program.code === undefined) return match;
      throw new Error(`${command} ended with ${program.code}: ${program.stderr}`);
    });
  return program;
}

/** Runs qek to its end, and gives `{code, stdout, stderr}`. */
export async function runQek(args, options) {
  const program = startProgram([qek, ...args], options);
  await program.exited;
  return program;
}

/**
 * Starts `qek serve` on a free port, with its maps and recordings in `folder`. To restart one, pass
 * its `folder` and `port` again. `wrapper` is a command to run it under, such as prlimit, and
 * `program` is another build of qek.
 */
export async function startServer(options = {}) {
  const { args = [], env, folder = scratchFolder(), port = 0, wrapper = [] } = options;
  const command = [...wrapper, options.program ?? qek, "serve", "--port", String(port), ...args];
  const server = startProgram(command, { env, cwd: folder });
  const url = new URL((await server.printed(/^Qek is at (\S+)\n/m))[1]);
  // Not every system resolves localhost to an address that it has.
  const host = url.hostname === "localhost" ? `127.0.0.1:${url.port}` : url.host;
  return Object.assign(server, {
    url: url.href,
    wsUrl: `ws://${host}/ws${url.search}`,
    port: Number(url.port),
    folder,
    maps: path.join(folder, "maps"),
    recordings: path.join(folder, "recordings"),
    log: () => server.stderr,
    metrics: () => readMetrics(`http://${host}/metrics`),
  });
}

/** Each sample by its name, labels included. */
async function readMetrics(url) {
  const text = await (await fetch(url)).text();
  const samples = [...text.matchAll(/^([^#\s]+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}
