// Renders the real mixer's output offline in Chromium, and measures it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { VOICES } from "../../../frontends/web/page/audio/voices.js";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { sourceFolder, until } from "../../support/server.js";

const BLAST = VOICES.findIndex(({ name }) => name === "blast");

let browser, server, page;

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startYard()]);
  page = await browser.newPage();
  await page.goto(new URL("healthz", server.url).href); // any page of that origin will do
  // The server has these two only inside its bundle.
  await page.route(/\/(mixer|voices)\.js$/, (route) => {
    const name = path.basename(route.request().url());
    return route.fulfill({ path: path.join(sourceFolder, "frontends/web/page/audio", name) });
  });
});

after(() => Promise.all([browser.close(), server.stop()]));

// Runs in the page. Brightness is the signal's slope over its level.
async function renderOffline([cues, volume, seconds]) {
  const { Mixer } = await import("/mixer.js");
  const context = new OfflineAudioContext(2, seconds * 44100, 44100);
  const mixer = new Mixer(context);
  mixer.setVolume(volume);
  for (const cue of cues) mixer.play({ right: 0, up: 0, behind: 0, strength: 1, ...cue });
  const rendered = await context.startRendering();
  const [left, right] = [0, 1].map((channel) => rendered.getChannelData(channel));
  const level = (samples) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
  const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  return {
    left: level(left),
    right: level(right),
    peak: Math.max(peak(left), peak(right)),
    tail: peak(left.subarray(-100)),
    brightness: level(left.subarray(1).map((x, i) => x - left[i])) / level(left),
  };
}

const measure = (cues, volume = 1, seconds = 0.5) =>
  page.evaluate(renderOffline, [cues, volume, seconds]);
const blast = (place, volume) => measure([{ voice: BLAST, ...place }], volume);

test("the voices are in the order of the C++ enum", () => {
  const header = fs.readFileSync(
    path.join(sourceFolder, "frontends/client/scene/sound_cues.hpp"),
    "utf8",
  );
  const names = [.../enum class Sound[^}]*/.exec(header)[0].matchAll(/^ {2}(\w+),/gm)];
  assert.deepEqual(
    VOICES.map(({ name }) => name),
    names.map(([, name]) => name),
  );
});

test("every voice is audible, does not clip, and dies away", async () => {
  for (const [voice, { name, seconds }] of VOICES.entries()) {
    const { peak, tail } = await measure([{ voice }], 1, seconds + 0.05);
    assert.ok(peak > 0.03 && peak < 1 && tail < 0.001, `${name}: peak ${peak}, tail ${tail}`);
  }
});

test("a sound is louder in the nearer ear", async () => {
  const [right, left, ahead] = await Promise.all(
    [{ right: 200 }, { right: -200 }, { behind: -200 }].map((at) => blast(at)),
  );
  assert.ok(right.right > 4 * right.left && right.left > 0);
  assert.ok(left.left > 4 * left.right);
  assert.ok(Math.abs(ahead.left / ahead.right - 1) < 0.01);
});

test("distance makes a sound quieter and duller, and so does being behind", async () => {
  const [near, far, behind] = await Promise.all(
    [-200, -1200, 1200].map((at) => blast({ behind: at })),
  );
  assert.ok(far.left < near.left / 3 && far.left > 0);
  assert.ok(far.brightness < near.brightness);
  assert.ok(behind.brightness < far.brightness);
});

test("the volume scales everything, down to silence", async () => {
  const [full, half, none] = await Promise.all([1, 0.5, 0].map((volume) => blast({}, volume)));
  assert.ok(Math.abs(half.left / full.left - 0.25) < 0.001);
  assert.equal(none.peak, 0);
});

test("a pile of blasts does not clip", async () => {
  const { peak } = await measure(Array(40).fill({ voice: BLAST, right: 50 }));
  assert.ok(peak > 0.5 && peak <= 1, `peak ${peak}`);
});

test("a shot in the game is heard, and then its blast", async () => {
  const beforeLoad = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(this.buffer.duration);
      start.call(this);
    };
  };
  const player = await joinGame(browser, server.url, "ada", { beforeLoad });
  await player.page.mouse.down();
  await until(async () => {
    const heard = await player.page.evaluate(() => window.heard);
    return [VOICES[0], VOICES[BLAST]].every(({ seconds }) => heard.includes(seconds));
  });
  await player.close();
});
