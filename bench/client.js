// The page's own work in each frame of a fight, in Chromium, and what it allocates.
// Usage: [QEK_BUILD=build] node bench/client.js [PLAYERS...]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { buildMap } from "../tests/server/e2e/fixtures.js";
import {
  COUNTED_PAGE_ARGS,
  WATCHING_FLAGS,
  watchAllocations,
} from "../tests/support/allocations.js";
import { joinGame, launchBrowser } from "../tests/support/browser.js";
import { qek, scratchFolder, startProgram, startServer } from "../tests/support/server.js";
import { ARENA } from "./arenas.js";
import { tablePrinter } from "./table.js";

/** @typedef {import("../tests/support/browser.js").Player} Player */
/** @typedef {{ name: string, tdur?: number, args: { data?: { functionName?: string } } }} TraceEvent */

const WARM_UP_SECONDS = 8; // for the browser's compilers
const TRACED_SECONDS = 8;
const WATCHED_FRAMES = 300;
/** The gates are shut, and nobody dies or is blown over the wall, so all stay to be drawn. */
const CLOSED_ARENA = `${ARENA}
build 240 16 96  256 104 192  7
build 96 16 240  192 104 256  7
rule splash_damage 0
rule direct_bonus 0
rule rocket_force 0
`;
/** On the default arena's terrace, with the whole yard in view. */
const LOOKOUT = [56, 80, 56];
const MIDDLE = [128, 48, 128];
/** The browser's work on the page's elements, after the page's own. */
const BROWSER_STAGES = ["UpdateLayoutTree", "Layout", "PrePaint", "Paint", "Layerize"];

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(numbers: number[], share: number) => number} */
const quantile = (numbers, share) =>
  [...numbers].sort((a, b) => a - b)[Math.floor(numbers.length * share)];

/**
 * Times come from Chromium's trace, and are the processor time of the page's thread. So they hold
 * the WebGL calls, but not the drawing itself, which another process does.
 * @param {import("playwright-core").Browser} browser
 * @param {Player} player
 */
async function timeFrames(browser, player) {
  await browser.startTracing(player.page, { categories: ["devtools.timeline"] });
  await sleep(TRACED_SECONDS * 1000);
  /** @type {TraceEvent[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  /** @param {(event: TraceEvent) => boolean} isWanted */
  const timesMs = (isWanted) => events.filter(isWanted).map(({ tdur = 0 }) => tdur / 1000);
  const frames = timesMs(({ name }) => name === "FireAnimationFrame");
  const packets = timesMs(({ args }) => /onmessage$/.test(args.data?.functionName ?? ""));
  assert.ok(sum(frames) > 0 && sum(packets) > 0, "the trace has no times");
  /** @param {number} ms */
  const show = (ms) => `${ms.toFixed(2)} ms`;
  return {
    fps: Math.round(frames.length / TRACED_SECONDS),
    frame: show(sum(frames) / frames.length),
    p99: show(quantile(frames, 0.99)),
    packets: show(sum(packets) / TRACED_SECONDS / 60),
    layout: show(sum(timesMs(({ name }) => BROWSER_STAGES.includes(name))) / frames.length),
  };
}

/**
 * @param {number} players the page's own among them
 * @param {number} [slowdown] by Chromium's throttle, which spins, and so counts as processor time
 */
async function measure(players, slowdown = 1) {
  const folder = scratchFolder();
  await buildMap(folder, "default", CLOSED_ARENA);
  const server = await startServer({
    folder,
    args: ["--bots", "0", "--max-players", "64", ...COUNTED_PAGE_ARGS],
  });
  const browser = await launchBrowser(WATCHING_FLAGS);
  // Few pixels, since they are drawn in software. The page's own work does not depend on them.
  const player = await joinGame(browser, server.url, "Ada", { fps: 0, deviceScaleFactor: 0.25 });
  await player.askHost(`tp ${LOOKOUT.join(" ")}`);
  const swarm = startProgram([
    qek,
    "swarm",
    server.url,
    "--clients",
    String(players - 1),
    "--seconds",
    "600",
  ]);
  await player.until((state) => state.players.length === players);
  await player.lookAt(MIDDLE);
  await player.page.keyboard.down("Space");
  await player.page.mouse.down();
  await sleep(WARM_UP_SECONDS * 1000);

  const devTools = await player.page.context().newCDPSession(player.page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const times = await timeFrames(browser, player);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  const { mallocs, garbage } = await watchAllocations(player, WATCHED_FRAMES);
  assert.equal((await player.state()).players.length, players);
  const inSight = await player.page.locator("#tags > :not([hidden])").count();
  await player.close();
  await Promise.all([swarm.stop(), browser.close(), server.stop()]);
  return {
    "in sight": inSight,
    ...times,
    mallocs,
    "JS median": `${quantile(garbage, 0.5)} B`,
    "JS mean": `${Math.round(sum(garbage) / garbage.length)} B`,
    "JS none": `${Math.round((100 * garbage.filter((bytes) => bytes === 0).length) / garbage.length)}%`,
  };
}

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [4, 16, 64];
const print = tablePrinter();
for (const players of counts) print(`${players} players`, await measure(players));
print("8, 4x slower", await measure(8, 4));
