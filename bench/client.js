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
const PILLAR = [144, 48, 144];
const YARD_SPAWNS = [...ARENA.matchAll(/^spawn (\d+) 16 (\d+)/gm)].map(([, x, z]) => [+x, +z]);
/** From any spawn in the yard to the pillar in its middle. */
const ARENA_COURSE = `${CLOSED_ARENA.replace(`spawn ${LOOKOUT.join(" ")}`, "#")}
${YARD_SPAWNS.map(([x, z]) => `start ${x - 2} 16 ${z - 2}  ${x + 2} 80 ${z + 2}`).join("\n")}
finish 128 16 128  160 20 160
`;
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
 * Sets a record on ARENA_COURSE, as a new person.
 * @type {(browser: import("playwright-core").Browser, url: string, name: string) => Promise<void>}
 */
async function setRecord(browser, url, name) {
  const racer = await joinGame(browser, url, name, { deviceScaleFactor: 0.1 });
  await racer.lookAt(PILLAR);
  await racer.page.keyboard.down("KeyW");
  await racer.untilText("#finish-verdict", "Your new best");
  await racer.close();
}

/**
 * Races every record, in a run that never ends. So the ghosts stay, at the finish.
 * @param {Player} player
 */
async function raceRecords(player) {
  await player.pause();
  for (const race of await player.page.locator("#records button:text('Race')").all()) {
    await race.click();
  }
  await player.play();
  await player.page.keyboard.down("KeyA");
  await player.page.locator('#run[data-phase="running"]').waitFor();
  await player.page.keyboard.up("KeyA");
}

/**
 * @param {number} players the page's own among them
 * @param {{ ghosts?: number, slowdown?: number }} [options] The slowdown is by Chromium's throttle,
 *   which spins, and so counts as processor time.
 */
async function measure(players, { ghosts = 0, slowdown = 1 } = {}) {
  const folder = scratchFolder();
  await buildMap(folder, "default", ghosts > 0 ? ARENA_COURSE : CLOSED_ARENA);
  const server = await startServer({
    folder,
    args: ["--bots", "0", "--max-players", "64", ...COUNTED_PAGE_ARGS],
  });
  const browser = await launchBrowser(WATCHING_FLAGS);
  for (let ghost = 1; ghost <= ghosts; ghost++)
    await setRecord(browser, server.url, `Ghost ${ghost}`);
  // Few pixels, since they are drawn in software. The page's own work does not depend on them.
  const player = await joinGame(browser, server.url, "Ada", { fps: 0, deviceScaleFactor: 0.25 });
  if (ghosts > 0) await raceRecords(player);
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
  const state = await player.state();
  assert.deepEqual([state.players.length, state.ghosts.length], [players, ghosts]);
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
print("16, with 3 ghosts", await measure(16, { ghosts: 3 }));
print("8, 4x slower", await measure(8, { slowdown: 4 }));
