// Retakes the pictures that the project ships. Build qek and qek-photo first.
//
//   node tests/support/screenshots.js maps     the menu's map cards; needs avifenc, from libavif-bin
//   node tests/support/screenshots.js readme   docs/images/qek.jpg; each run catches another fight
//   node tests/support/screenshots.js race     docs/images/race.jpg
//   node tests/support/screenshots.js touch    docs/images/phone.jpg
//   node tests/support/screenshots.js phone    every screen at three phones' sizes, into build/phone

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { launchBrowser, openPage } from "./browser.js";
import { SIDEWAYS, SMALL, UPRIGHT, openPhone } from "./phone.js";
import { faultsOn, tourScreens } from "./phone_screens.js";
import {
  buildFolder,
  runQek,
  scratchFolder,
  sourceFolder,
  startProgram,
  startServer,
  until,
} from "./server.js";

/** The eye's x, y and z, then yaw, pitch and field of view in degrees. */
const VIEWPOINTS = {
  spire: [1150, 640, 900, 58, -12, 58],
  lesson: [800, 210, 1040, 31, -9, 40],
  sprint: [1040, 420, 1180, 37, -2, 60],
  ascent: [1100, 620, 1250, 38, -8, 62],
  ricochet: [-160, 720, 820, -58, -12, 72],
  odyssey: [1160, 400, 1110, 47, -2, 62],
  duel: [900, 400, 800, 54, -29, 55],
  default: [290, 240, 10, 126, -43, 55],
};
/** Small, because every first visit downloads them all. A higher quantizer is coarser. */
const CARD = { width: 400, height: 250, quantizer: 42 };

async function takeMapCards(browser) {
  const page = await browser.newPage();
  const photo = path.join(scratchFolder(), "photo.png");
  for (const [name, viewpoint] of Object.entries(VIEWPOINTS)) {
    const script = path.join(sourceFolder, "maps", `${name}.edits`);
    const numbers = [...viewpoint, 2 * CARD.width, 2 * CARD.height].map(String);
    const camera = startProgram([path.join(buildFolder, "qek-photo"), script, photo, ...numbers]);
    assert.equal(await camera.exited, 0, camera.stderr);
    const png = await page.evaluate(shrink, { png: fs.readFileSync(photo, "base64"), ...CARD });
    fs.writeFileSync(photo, png, "base64");
    const card = path.join(sourceFolder, "frontends/web/page/menu/pictures", `map-${name}.avif`);
    const quality = `--min ${CARD.quantizer} --max ${CARD.quantizer} --yuv 420 --speed 2`;
    const encoder = startProgram(["avifenc", ...quality.split(" "), photo, card]);
    assert.equal(await encoder.exited, 0, encoder.stderr);
  }
}

// Runs in the page.
async function shrink({ png, width, height }) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png").split(",")[1];
}

// Runs in the page. Frames come only when `step` asks for them, and only the last of a run is
// really drawn, so a slow machine can wait for the right moment.
function useManualClock() {
  const request = requestAnimationFrame;
  let [nextFrame, nowMs, isSkipping] = [undefined, 1e9, false];
  window.requestAnimationFrame = (run) =>
    new Error().stack.includes("/main.js") ? (nextFrame = run) : request(run);
  const gl = WebGLRenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements"]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (!isSkipping) draw.apply(this, args);
    };
  }
  window.step = (frames, drawLast) => {
    for (let left = frames; left > 0; left--) {
      isSkipping = left > 1 || !drawLast;
      nextFrame((nowMs += 1000 / 60));
    }
  };
}

const SPIRE = [512, 512];
const WARM_UP_FRAMES = 900;

/** How far outside the spire a point is, and the direction that leads further out. */
function outwards([x, , z]) {
  const distance = Math.hypot(x - SPIRE[0], z - SPIRE[1]);
  return { distance, x: (x - SPIRE[0]) / distance, z: (z - SPIRE[1]) / distance };
}

/** Whether a bot is leaping past the sunlit side of the spire, with another close by. */
function isPhotogenic({ isMe, position, velocity }, _index, everyone) {
  const out = outwards(position);
  const isFramed = out.distance > 200 && out.distance < 430 && out.x + out.z / 2 > 0.3;
  const isLeaping = position[1] > 380 && position[1] < 520 && velocity[1] > 450;
  const near = everyone.filter(
    (other) => Math.hypot(...other.position.map((value, axis) => value - position[axis])) < 220,
  );
  return !isMe && isFramed && isLeaping && near.length > 1;
}

/** An offline game whose frames come only from `step`. */
async function openStepped(browser) {
  const server = await startServer({ args: ["--web", path.join(buildFolder, "site")] });
  const player = await openPage(browser, `${server.url}?offline`, {
    viewport: { width: 1280, height: 720 },
    deviceScaleFactor: 1.25,
    fps: 0,
    beforeLoad: useManualClock,
  });
  const { page } = player;
  const step = (frames, drawLast) =>
    page.evaluate((args) => window.step(...args), [frames, drawLast]);
  await player.untilText("#status", "Offline");
  await until(() => step(10).then(() => page.isEnabled("#play")));
  return { server, player, page, step };
}

async function takeRacePicture(browser) {
  const run = path.join(scratchFolder(), "run.qekr");
  await runQek(["solve", "sprint", "-o", run, "--seconds", "3"]);
  const { server, player, page, step } = await openStepped(browser);
  const stepUntil = (isDone) => until(() => step(2).then(isDone));
  await player.dropFile("run.qekr", fs.readFileSync(run));
  await page.click("#viewer-race");
  await stepUntil(async () => (await player.screen()) !== "viewer");
  if ((await player.screen()) === "menu") await page.click("#play");
  await stepUntil(async () => (await player.state()).me);
  await page.keyboard.down("KeyW");
  await stepUntil(async () => {
    const { ghosts, eye } = await player.state();
    return ghosts.some((ghost) => Math.hypot(...ghost.map((at, axis) => at - eye[axis])) > 130);
  });
  const [x, y, z] = (await player.state()).ghosts[0];
  await player.lookAt([x, y - 10, z]);
  await step(1, true);
  await page.evaluate(() => (document.querySelector("#tip").hidden = true));
  await page.evaluate(() => document.querySelector("#notices").replaceChildren());
  await page.screenshot({ path: path.join(sourceFolder, "docs/images/race.jpg"), quality: 80 });
  await server.stop();
}

async function takeReadmePicture(browser) {
  const { server, player, page, step } = await openStepped(browser);
  await player.askHost("load spire");
  await step(WARM_UP_FRAMES);
  await page.fill("#name", "Ranger");
  await page.click("#play");
  await player.untilScreen("game");
  await page.evaluate(() => (document.querySelector("#tip").hidden = true));

  let jumper;
  while (!(jumper = (await player.state()).players.find(isPhotogenic))) await step(4);
  // Beside the jumper and a little further out, with the spire behind them.
  const out = outwards(jumper.position);
  const [x, y, z] = jumper.position;
  const spot = [x + out.x * 140 + out.z * 150, y + 60, z + out.z * 140 - out.x * 150];
  await player.askHost(`tp ${spot.map((value) => Math.min(Math.max(value, 20), 1000)).join(" ")}`);
  // The host is in a worker, so its answer may take any number of frames.
  await until(async () => {
    await step(1);
    return Math.abs((await player.state()).me?.position[1] - spot[1]) < 30;
  });
  await player.lookAt([(x * 3 + SPIRE[0] * 2) / 5, y + 70, (z * 3 + SPIRE[1] * 2) / 5]);
  await page.keyboard.down("KeyD");
  await step(5, true);
  await page.keyboard.up("KeyD");
  await page.evaluate(() => document.querySelector("#notices").replaceChildren());
  await page.screenshot({ path: path.join(sourceFolder, "docs/images/qek.jpg"), quality: 88 });
  await player.close();
  await server.stop();
}

async function takeTouchPicture(browser) {
  const server = await startServer();
  const { page, player } = await openPhone(browser, server.url, SIDEWAYS, {
    deviceScaleFactor: 1.25,
  });
  await page.tap("#lesson");
  await player.call("change_setting", "quality high");
  await player.untilText("#signs .sign", "thumb");
  await player.until(({ isWorldDrawn }) => isWorldDrawn);
  await page.evaluate(() => document.querySelector("#notices").replaceChildren());
  await page.screenshot({ path: path.join(sourceFolder, "docs/images/phone.jpg"), quality: 75 });
  await server.stop();
}

function takePhonePictures(browser) {
  const take = async (phone, name) => {
    const { frames } = await phone.player.state();
    await phone.player.until((state) => state.frames > frames + 1);
    await phone.page.screenshot({ path: path.join(buildFolder, "phone", `${name}.png`) });
    for (const fault of await faultsOn(phone)) console.log(`${name}: ${fault}`);
  };
  return tourScreens(browser, [SMALL, UPRIGHT, SIDEWAYS], take, { deviceScaleFactor: 1, fps: 5 });
}

const job = {
  maps: takeMapCards,
  readme: takeReadmePicture,
  race: takeRacePicture,
  touch: takeTouchPicture,
  phone: takePhonePictures,
}[process.argv[2]];
assert.ok(job, "usage: node tests/support/screenshots.js maps|readme|race|touch|phone");
const browser = await launchBrowser();
await job(browser).finally(() => browser.close());
