// Figures from a running server.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { stolenSeconds } from "./stolen.js";

/**
 * @typedef {Awaited<ReturnType<typeof import("../tests/support/server.js").startServer>>} Server
 * @typedef {Record<string, number>} Figures
 */

/** The bound of the histogram's first bucket that holds 99% of its samples. @param {Figures} metrics @param {string} name */
export function p99(metrics, name) {
  const [bucket] = Object.entries(metrics).find(
    ([key, count]) => key.startsWith(`${name}_bucket`) && count >= 0.99 * metrics[`${name}_count`],
  );
  const bound = bucket.split('"')[1];
  return bound === "+Inf" ? "off scale" : `<= ${Number(bound) * 1000} ms`;
}

/** How far each metric rises in so many seconds. @param {Server} server @param {number} seconds */
export async function rise(server, seconds) {
  const read = async () => ({ ...(await server.metrics()), stolen_seconds: stolenSeconds() });
  const before = await read();
  const began = performance.now();
  await sleep(seconds * 1000);
  const after = await read();
  const risen = Object.entries(after).map(([name, value]) => [name, value - before[name]]);
  return { ...Object.fromEntries(risen), seconds: (performance.now() - began) / 1000 };
}

/** A line of the process's status in /proc, such as VmRSS. @param {Server} server @param {string} name */
export function megabytes(server, name) {
  const status = fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
  return (Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]) * 1024) / 1e6;
}
