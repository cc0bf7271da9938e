// How long the page's viewer takes to open a recording and to seek in it.
// Usage: [QEK_BUILD=build] node bench/seek.js [FILE.qekr...]
// With no files it records 16 bots on spire, for a usual match and for ten times as long.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { startYard } from "../tests/support/arena.js";
import { launchBrowser, openPage } from "../tests/support/browser.js";
import { runQek, scratchFolder, until } from "../tests/support/server.js";
import { tablePrinter } from "./table.js";

const MATCH_MINUTES = [3, 30];
const SEEKS = 100;
const TICKS_PER_KEYFRAME = 600;
const GOLDEN_RATIO = 0.618;

/** @param {number} minutes */
async function record(minutes) {
  const file = path.join(scratchFolder(), `${minutes}-minutes.qekr`);
  const match = ["--bots", "16", "--map", "spire", "--seconds", String(minutes * 60)];
  const { code, stderr } = await runQek(["botmatch", ...match, "-o", file]);
  assert.equal(code, 0, stderr);
  return file;
}

/**
 * @param {import("../tests/support/browser.js").Player} watcher
 * @param {string} file
 */
async function measure(watcher, file) {
  const { page } = watcher;
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  /** In the page's own thread, so that a busy machine does not add to it. @param {() => Promise<unknown>} work */
  const cpuMs = async (work) => {
    const now = async () => {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
    };
    const start = await now();
    await work();
    return (await now()) - start;
  };

  await page.click('[data-tab="replays"]');
  const openMs = await cpuMs(async () => {
    const chooser = page.waitForEvent("filechooser");
    await page.click("#replays-tab .actions button");
    await (await chooser).setFiles(file);
    await watcher.untilScreen("viewer");
  });
  const [first, last] = await Promise.all(
    ["min", "max"].map(async (end) => Number(await page.getAttribute("#viewer-tick", end))),
  );
  await watcher.callViewer("play", false);
  // The first frames mesh the map, which is no part of a seek.
  await until(() => watcher.callViewer("has_drawn_world"));

  // The tick before a keyframe is the furthest from the one that its seek starts at.
  const times = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    const keyframe = Math.ceil((((seek * GOLDEN_RATIO) % 1) * (last - first)) / TICKS_PER_KEYFRAME);
    const tick = first + keyframe * TICKS_PER_KEYFRAME - 1;
    times.push(await cpuMs(() => watcher.callViewer("seek", tick)));
  }
  times.sort((a, b) => a - b);
  const show = (/** @type {number} */ ms) => `${Math.round(ms)} ms`;
  return {
    open: show(openMs),
    "median seek": show(times[SEEKS / 2]),
    slowest: show(times[SEEKS - 1]),
  };
}

const named = process.argv.slice(2);
const files = named.length > 0 ? named : await Promise.all(MATCH_MINUTES.map(record));
const [browser, server] = await Promise.all([launchBrowser(), startYard()]);
const print = tablePrinter();
for (const file of files) {
  const watcher = await openPage(browser, server.url, { fps: 1 });
  const size = `${(fs.statSync(file).size / 1e6).toFixed(2)} MB`;
  print(path.basename(file), { size, ...(await measure(watcher, file)) });
  await watcher.close();
}
await Promise.all([browser.close(), server.stop()]);
