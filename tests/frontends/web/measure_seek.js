// Times seeks in the page's viewer: node tests/frontends/web/measure_seek.js FILE.qekr

import { startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";

const SEEKS = 120;
const TICKS_PER_KEYFRAME = 600;
const GOLDEN_RATIO = 0.618;

const [browser, server] = await Promise.all([launchBrowser(), startYard()]);
const watcher = await openPage(browser, server.url, { fps: 1 });
const { page } = watcher;
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable");

/** In the page's own thread, so that a busy machine does not add to it. */
async function cpuMs(work) {
  const now = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const start = await now();
  await work();
  return Math.round((await now()) - start);
}

await page.click('[data-tab="replays"]');
const openMs = await cpuMs(async () => {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.click("#replays-tab .actions button"),
  ]);
  await chooser.setFiles(process.argv[2]);
  await watcher.untilScreen("viewer");
});

const core = await page.evaluateHandle("import('./core.js')");
const call = (...args) => core.evaluate((module, passed) => module.call(...passed), args);
const [first, last] = await page.$eval("#viewer-tick", ({ min, max }) => [
  Number(min),
  Number(max),
]);
await call("viewer_play", false);

// The tick before a keyframe is the furthest from the one that its seek starts at.
const times = [];
for (let seek = 0; seek < SEEKS; seek++) {
  const keyframe = Math.ceil((((seek * GOLDEN_RATIO) % 1) * (last - first)) / TICKS_PER_KEYFRAME);
  times.push(await cpuMs(() => call("viewer_seek", first + keyframe * TICKS_PER_KEYFRAME - 1)));
}
times.sort((a, b) => a - b);
console.log(`open ${openMs} ms; seek median ${times[SEEKS / 2]} ms, slowest ${times.at(-1)} ms`);
await Promise.all([browser.close(), server.stop()]);
