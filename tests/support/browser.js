// Plays the real page in Chromium, with real key and mouse events.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { chromium } from "playwright-core";
import { until } from "./server.js";

/** Generous, because a loaded machine draws WebGL in software. */
const PATIENCE_MS = 60_000;
const AIM_TOLERANCE_RADIANS = 0.003;

const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--enable-unsafe-swiftshader",
  "--no-first-run",
];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.QEK_CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("no chromium on PATH; install it, or set QEK_CHROMIUM");
  return found;
}

/** @param {string[]} [flags] */
export function launchBrowser(flags = []) {
  return chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...flags] });
}

// Runs in the page. Software WebGL would otherwise take every core.
function limitFrameRate(fps) {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 1000 / fps - 8);
}

/**
 * Opens the page in a browser context of its own, since tabs starve each other. It does not wait
 * for the game to start. Other options go to Playwright's newContext.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions & { fps?: number, beforeLoad?: () => void }} [options]
 */
export async function openPage(browser, url, { fps = 20, beforeLoad, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 640, height: 360 },
    deviceScaleFactor: 0.5,
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  if (fps) await context.addInitScript(limitFrameRate, fps);
  if (beforeLoad) await context.addInitScript(beforeLoad);
  const player = new Player(await context.newPage());
  await player.page.goto(url);
  return player;
}

/** Opens the page, gives the name, and clicks Play. */
export async function joinGame(browser, url, name, options) {
  const player = await openPage(browser, url, options);
  await player.page.fill("#name", name);
  await player.play();
  return player;
}

export class Player {
  /** Uncaught exceptions and breaches of the content security policy. */
  errors = [];
  #mouse = { x: 0, y: 0 };

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.errors.push(message.text());
    });
  }

  /** Another tab of the same browser. */
  async openTab(url = this.page.url()) {
    const tab = new Player(await this.page.context().newPage());
    await tab.page.goto(url);
    return tab;
  }

  /** Fails if the page had an error. */
  async close() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  /** What the latest frame showed: see frontends/web/game/inspect.hpp. */
  state() {
    return this.page.evaluate(async () => {
      const core = await import(new URL("core.js", location.href).href);
      const kept = /** @type {any} */ (window);
      if (document.body.dataset.screen === "loading") return undefined;
      if (!("inspected" in kept)) core.on("inspected", (state) => (kept.inspected = state));
      core.call("inspect");
      return kept.inspected;
    });
  }

  /** Waits for a state that passes the test, and returns it. */
  async until(passes) {
    let state;
    const probe = async () => (state = await this.state()) && passes(state) && state;
    return until(probe).catch((cause) => {
      const lines = [`gave up waiting for ${passes}`, JSON.stringify(state), ...this.errors];
      throw new Error(lines.join("\n"), { cause });
    });
  }

  /** "menu", "game", "chat" and so on. */
  screen() {
    return this.page.getAttribute("body", "data-screen");
  }

  untilScreen(name) {
    return this.page.locator(`body[data-screen="${name}"]`).waitFor({ state: "attached" });
  }

  /** Waits until an element that shows has this text in it. */
  untilText(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** Clicks Play, and waits to be alive in the arena. */
  async play() {
    const button = this.page.locator("#play:enabled");
    await button.scrollIntoViewIfNeeded();
    const box = await button.boundingBox();
    this.#mouse = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    await this.page.mouse.click(this.#mouse.x, this.#mouse.y);
    await this.untilScreen("game");
    return this.until((state) => state.me);
  }

  /** Does what Escape does. The key itself never reaches a headless browser's pointer lock. */
  async pause() {
    await this.page.evaluate(() => document.exitPointerLock());
    await this.untilScreen("menu");
  }

  /** Calls the game: see GameCalls in frontends/web/page/bridge/types.d.ts. */
  call(name, ...args) {
    return this.page.evaluate(
      async (passed) => (await import(new URL("core.js", location.href).href)).call(...passed),
      [name, ...args],
    );
  }

  /** Calls the replay viewer, which must have a recording open. */
  callViewer(name, ...args) {
    return this.page.evaluate(
      async (passed) =>
        (await import(new URL("core.js", location.href).href)).viewer.call(...passed),
      [name, ...args],
    );
  }

  /** Sends a console command to the host, such as "tp 100 16 100", without opening the console. */
  askHost(line) {
    return this.call("ask_host", line);
  }

  /** Asks the host for a move to a free spot, and waits to be there. */
  async teleport([x, y, z]) {
    // The console overtakes the host's queue, and a step left in it would lead off the spot.
    const { commands } = await this.until((state) => state.me);
    await this.until((state) => state.acknowledgedCommands >= commands);
    await this.askHost(`tp ${x} ${y} ${z}`);
    await this.until(({ me }) => me && Math.hypot(me.position[0] - x, me.position[2] - z) < 1);
  }

  /** Moves the locked mouse by whole counts. */
  moveMouse(right, down) {
    this.#mouse = { x: this.#mouse.x + right, y: this.#mouse.y + down };
    return this.page.mouse.move(this.#mouse.x, this.#mouse.y);
  }

  /** Moves the mouse until the view has these angles, in radians. Yaw 0 looks along -z. */
  async aim(yaw, pitch) {
    await until(async () => {
      const state = await this.state();
      const right = Math.atan2(Math.sin(state.yaw - yaw), Math.cos(state.yaw - yaw));
      const down = state.pitch - pitch;
      if (Math.hypot(right, down) < AIM_TOLERANCE_RADIANS) return true;
      await this.moveMouse(...[right, down].map((angle) => Math.round(angle / state.sensitivity)));
    });
  }

  /** Puts the crosshair on a point of the world. */
  async lookAt(point) {
    const { eye } = await this.state();
    const [x, y, z] = point.map((value, axis) => value - eye[axis]);
    await this.aim(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
  }

  /** Runs `act`, and gives the file that the page then offers. */
  async download(act) {
    const [offered] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: offered.suggestedFilename(), content: await readFile(await offered.path()) };
  }

  /** Drops a file on the page. `content` is a string or a Buffer. */
  dropFile(name, content) {
    const drop = ([fileName, base64]) => {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([bytes], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.page.evaluate(drop, [name, Buffer.from(content).toString("base64")]);
  }
}
