// The replay viewer, on recordings that the real programs write.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { runQek, scratchFolder, sourceFolder, until } from "../../support/server.js";

const PASSWORD = "pässword & more";
const MATCH = "match.qekr";
const LAST_TICK = 40 * 60;

let browser, server, match, watcher, page;

before(async () => {
  const file = path.join(scratchFolder(), MATCH);
  const played = await runQek(["botmatch", "--bots", "6", "--seconds", "40", "-o", file]);
  assert.equal(played.code, 0, played.stderr);
  match = { file, content: fs.readFileSync(file) };
  [browser, server] = await Promise.all([
    launchBrowser(),
    startYard({ env: { QEK_ADMIN_PASSWORD: PASSWORD } }),
  ]);
  fs.mkdirSync(server.recordings, { recursive: true });
  fs.writeFileSync(path.join(server.recordings, MATCH), match.content);
  watcher = await openPage(browser, server.url, { fps: 10 });
  page = watcher.page;
  await watcher.untilScreen("menu");
});

after(async () => {
  await watcher.close().finally(() => Promise.all([browser.close(), server.stop()]));
});

const press = (key) => page.keyboard.press(key);
const tick = async () => Number(await page.inputValue("#viewer-tick"));
const untilTick = (wanted) => until(async () => (await tick()) === wanted);
const untilPlaying = (is) => page.locator(`#viewer-play[data-playing="${is}"]`).waitFor();
const field = (name) =>
  page.locator(`#viewer-fields tr:has(th:text-is("${name}")) td`).textContent();

async function seek(wanted) {
  await page.fill("#viewer-tick", String(wanted));
  await watcher.untilText("#viewer-tick-count", new RegExp(`^tick ${wanted}$`));
}

async function dropAndPause(name, content) {
  await watcher.dropFile(name, content);
  await watcher.untilText("#viewer header", name);
  await untilPlaying(true);
  await press("Space");
  await untilPlaying(false);
}

/** What `qek replay trace` says of one tick. */
async function traced(at) {
  const { stdout } = await runQek([
    "replay",
    "trace",
    match.file,
    "--from",
    `${at}`,
    "--to",
    `${at}`,
  ]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find((line) => line.tick === at);
}

test("a file that is no recording is refused by name", async () => {
  await watcher.dropFile("notes.qekr", "not a recording");
  await watcher.untilText("#notices .error", "notes.qekr: ");
  assert.equal(await watcher.screen(), "menu");
});

test("the server's recordings need the password, and a link waits for it", async () => {
  await page.evaluate((name) => (location.hash = `replay=${name}&tick=777&player=2`), MATCH);
  await watcher.untilText("#replays-note", "need its admin password");
  await page.fill("#replays-password", "guess");
  await press("Enter");
  await watcher.untilText("#replays-note", "not the password");
  await page.fill("#replays-password", PASSWORD);
  await press("Enter");
  await untilTick(777);
  await page.locator('#viewer-players button:nth-child(2)[aria-current="true"]').waitFor();

  await press("Escape");
  await watcher.untilScreen("menu");
  assert.equal(new URL(page.url()).hash, "");
  await page.click(`#replays button:has-text("${MATCH}")`);
  await untilPlaying(true);
  await watcher.untilText("#viewer-verdict", "Hashes match");
});

test("it steps both ways, seeks, and plays to the end at top speed", async () => {
  await dropAndPause("steps.qekr", match.content);
  await seek(600);
  await press("Period");
  await untilTick(601);
  await page.click("#viewer-back");
  await press("Comma");
  await untilTick(599);
  await page.locator("#viewer-tick").click();
  await until(async () => Math.abs((await tick()) - LAST_TICK / 2) < 20);

  for (let i = 0; i < 4; i++) await press("ArrowDown");
  await watcher.untilText("#viewer-speed", "0.1×");
  for (let i = 0; i < 8; i++) await press("ArrowUp");
  await watcher.untilText("#viewer-speed", "16×");
  await press("Space");
  await untilTick(LAST_TICK);
  await untilPlaying(false);
  assert.equal(await page.textContent("#viewer-verdict"), "Hashes match");
});

test("the timeline marks kills, and leads to one", async () => {
  await dropAndPause("kills.qekr", match.content);
  await seek(0);
  await press("BracketRight");
  await until(async () => (await tick()) > 0);
  const kill = (await tick()) + 120;
  assert.ok((await traced(kill)).events.some(({ type }) => type === "killed"));
  await seek(kill);
  await watcher.untilText("#viewer-kills", "fragged");
  const red = await page.$eval(
    "#viewer-timeline canvas",
    (canvas, share) =>
      canvas.getContext("2d").getImageData(share * (canvas.width - 3) + 1, 0, 1, 1).data[0],
    kill / LAST_TICK,
  );
  assert.equal(red, 255);
});

test("a player's keys and inspected state are those of the native trace", async () => {
  await dropAndPause("eyes.qekr", match.content);
  await seek(1); // at tick 0 nobody has joined yet
  await press("KeyI");
  await page.click("#viewer-players button:nth-child(3)");
  const BUTTONS = { forward: 1, back: 2, left: 4, right: 8, jump: 16, fire: 32, crouch: 128 };
  let heldInAll = 0;
  for (const at of [100, 1000, 2000]) {
    await seek(at);
    const player = (await traced(at)).state.players[2];
    await until(async () => Number(await field("commands")) === player.commands);
    assert.equal(Math.fround(await field("body.position.x")), Math.fround(player.body.position.x));
    const held = await page.$$eval("#viewer-keys .held", (keys) =>
      keys.map((key) => key.style.gridRowStart),
    );
    assert.equal(
      held.reduce((sum, action) => sum + BUTTONS[action], 0),
      player.buttons,
    );
    heldInAll += held.length;
  }
  assert.ok(heldInAll > 0);
  await press("KeyI");
});

test("a link brings back the free camera, once the file is dropped again", async () => {
  await dropAndPause("my file.qekr", match.content);
  await seek(1234);
  const link = async () => {
    await press("KeyL");
    return new URLSearchParams(new URL(page.url()).hash.slice(1));
  };
  const camera = async () => (await link()).get("camera").split(",").map(Number);
  const [, height, , yaw] = await camera();
  await page.mouse.move(320, 120);
  await page.mouse.down();
  await page.mouse.move(360, 120);
  await page.mouse.up();
  await page.keyboard.down("KeyX");
  await until(async () => (await camera())[1] > height && (await camera())[3] !== yaw);
  await page.keyboard.up("KeyX");
  let moment;
  await until(async () => moment === (moment = String(await link())));

  await page.reload();
  await watcher.untilText("#replays-note", "password");
  await watcher.dropFile("my file.qekr", match.content);
  await untilTick(1234);
  await untilPlaying(false);
  assert.equal(String(await link()), moment);
});

// The fixture lasts 60 ticks. Its recording build gave the player a frag from nowhere at tick 30.
test("play pauses at a bad tick, and goes on from there", async () => {
  await watcher.dropFile(
    "bad.qekr",
    fs.readFileSync(path.join(sourceFolder, "tests/frontends/web/desynced.qekr")),
  );
  await watcher.untilText("#viewer-verdict", "Desync: tick 30 ");
  await untilPlaying(false);
  assert.equal(await tick(), 30);
  await press("Space");
  await untilTick(60);
});

test("a recording that was cut short plays, and says so", async () => {
  await watcher.dropFile("cut.qekr", match.content.subarray(0, match.content.length / 2));
  await watcher.untilText("#viewer-verdict", "cut short");
});

test("a map's edit log plays as a time-lapse", async () => {
  await press("Escape");
  await watcher.askHost(`login ${PASSWORD}`);
  const log = path.join(server.maps, "yard.qekl");
  for (const gravity of [500, 400, 300]) await watcher.askHost(`rule gravity ${gravity}`);
  await until(
    async () => JSON.parse((await runQek(["replay", "verify", log, "--json"])).stdout).edits === 3,
  );
  await watcher.dropFile("yard.qekl", fs.readFileSync(log));
  await watcher.untilText("#viewer-clock", "3 / 3");
  assert.match(await page.textContent("#viewer-tick-count"), /^edits, this one by player\d$/);
});
