// From opening the link to a working Play button, with an empty cache, over a slow line.
// Usage: [QEK_BUILD=build] node bench/start.js [VISITS]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openPage } from "../tests/support/browser.js";
import { SIDEWAYS, openPhone } from "../tests/support/phone.js";
import { startServer } from "../tests/support/server.js";
import { LAN_FLAGS } from "../tests/support/static_site.js";
import { startSlowLine } from "./slow_line.js";
import { tablePrinter } from "./table.js";

const LINE = { bitsPerSecond: 10e6, roundTripMs: 40 };
const VISITS = Number(process.argv[2] ?? 7);
/** For a new browser to finish starting, which is no part of opening a link. */
const SETTLE_MS = 1500;
/** Few pixels, since they are drawn in software. */
const FEW_PIXELS = { fps: 0, deviceScaleFactor: 0.25 };

/** @typedef {{ download: number, socketAsked: number, socketOpen: number, play: number }} Moments */

// Runs in the page, before anything else. Its times count from the opening of the link.
function watchStart() {
  const moments = { download: 0, socketAsked: 0, socketOpen: 0, play: 0 };
  window.WebSocket = class extends WebSocket {
    /** @param {URL} url */
    constructor(url) {
      super(url);
      moments.socketAsked = performance.now();
      this.addEventListener("open", () => (moments.socketOpen = performance.now()));
    }
  };
  const finish = () => {
    const [program] = performance.getEntriesByName(new URL("qek.wasm.lzma", location.href).href);
    moments.download = program.startTime + program.duration;
    moments.play = performance.now();
    console.info(JSON.stringify(moments));
  };
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#menu:not([hidden]) #play:enabled")) return;
    observer.disconnect();
    // The frame that shows the button has then been handed over, and a click would be heard.
    setTimeout(finish);
  });
  observer.observe(document, { subtree: true, attributeFilter: ["disabled"] });
}

/** @type {(map: string, isPhone: boolean) => Promise<Moments>} In a new browser, on a new server. */
async function visit(map, isPhone) {
  const origin = `http://lan.test:${await startSlowLine(() => server.port, LINE)}`;
  const server = await startServer({ args: ["--map", map, "--allow-origin", origin] });
  const browser = await launchBrowser(LAN_FLAGS);
  const player = isPhone
    ? (await openPhone(browser, "about:blank", SIDEWAYS, FEW_PIXELS)).player
    : await openPage(browser, "about:blank", FEW_PIXELS);
  await player.page.addInitScript(watchStart);
  await sleep(SETTLE_MS);
  const [report] = await Promise.all([
    player.page.waitForEvent("console", (message) => message.type() === "info"),
    player.page.goto(origin, { waitUntil: "commit" }),
  ]);
  /** @type {Moments} */
  const moments = JSON.parse(report.text());
  const handshakeMs = moments.socketOpen - moments.socketAsked;
  assert.ok(handshakeMs >= 2 * LINE.roundTripMs, "the socket did not go over the slow line");
  await player.play();
  await player.close();
  await Promise.all([browser.close(), server.stop()]);
  return moments;
}

/** @type {(map: string, isPhone?: boolean) => Promise<Record<string, string>>} */
async function measure(map, isPhone = false) {
  /** @type {Moments[]} */
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(map, isPhone));
  /** @type {(moment: keyof Moments, rank?: number) => string} */
  const show = (moment, rank = VISITS >> 1) =>
    `${Math.round(visits.map((each) => each[moment]).sort((a, b) => a - b)[rank])} ms`;
  return {
    downloaded: show("download"),
    running: show("socketAsked"),
    connected: show("socketOpen"),
    Play: show("play"),
    slowest: show("play", VISITS - 1),
  };
}

const print = tablePrinter();
print("default", await measure("default"));
print("spire", await measure("spire"));
print("spire, on a phone", await measure("spire", true));
