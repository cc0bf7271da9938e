// Two people edit one map with real mouse and key events, across a restart of the server.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { YARD_SCRIPT, startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { runQek, scratchFolder } from "../../support/server.js";
import { verifyBothWays } from "../../support/verify.js";

const NOTCH_PIXELS = 120;
const scratch = scratchFolder();
/** What the map should be by now, written down without the editor's help. */
const script = [YARD_SCRIPT];
let browser, server, ann, bob;

async function qek(...args) {
  const program = await runQek(args, { cwd: scratch });
  assert.equal(program.code, 0, program.stderr);
  return program.stdout;
}

/** Adds lines to the script, and waits until both players see the world that it builds. */
async function bothSee(...lines) {
  script.push(...lines);
  fs.writeFileSync(path.join(scratch, "expected.edits"), script.join("\n"));
  await qek("map", "build", "expected.edits", "-o", "expected.cmap");
  const { hash } = JSON.parse(await qek("map", "info", "expected.cmap", "--json"));
  for (const player of [ann, bob]) await player.until((state) => state.me && state.world === hash);
}

async function holding(key, act) {
  await ann.page.keyboard.down(key);
  await act();
  await ann.page.keyboard.up(key);
}

async function press(...keys) {
  for (const key of keys) await ann.page.keyboard.press(key);
}

async function drag(from, to, { button = "left", shows } = {}) {
  await ann.lookAt(from);
  await ann.page.mouse.down({ button });
  await ann.lookAt(to);
  if (shows) await ann.untilText("#editor-focus", shows);
  await ann.page.mouse.up({ button });
}

/** Positive notches roll towards the player. Waiting for a frame keeps them from being merged. */
async function roll(notches) {
  for (let notch = 0; notch < Math.abs(notches); ++notch) {
    await ann.page.mouse.wheel(0, Math.sign(notches) * NOTCH_PIXELS);
    const { frames } = await ann.state();
    await ann.until((state) => state.frames > frames);
  }
}

/** Drops Bob at a spot, and waits for him to stand at this height. */
async function bobLands(x, z, height) {
  await bob.teleport([x, 90, z]);
  await bob.until(({ me }) => Math.abs(me.position[1] - height) < 0.1 && me.velocity[1] === 0);
}

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startYard()]);
  ann = await joinGame(browser, server.url, "Ann", { fps: 10 });
  bob = await joinGame(browser, server.url, "Bob", { fps: 10 });
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

test("a button held as the editor opens builds nothing, and others see the editor fly", async () => {
  await ann.lookAt([450, 16, 300]);
  await ann.page.mouse.down();
  await press("KeyE");
  await ann.page.mouse.up();
  await ann.until((state) => state.me.editing);
  await ann.teleport([450, 150, 560]);
  await bob.until(({ players }) =>
    players.some((other) => other.editing && other.position[1] > 140),
  );
  await bothSee();
});

test("what one player builds, the other walks into", async () => {
  await press("BracketRight", "Period", "Period");
  await ann.untilText("#editor-grid", "16");
  await ann.untilText("#editor-material", "brick");
  await drag([328, 16, 408], [376, 16, 424], { shows: "build 64 × 16 × 32" });
  await bothSee("build 320 16 400 384 32 432 2");
  await holding("KeyB", () => drag([328, 32, 408], [376, 32, 424]));
  await roll(2);
  await bothSee("build 320 32 400 384 64 432 2");

  await bob.teleport([352, 16, 480]);
  await bob.aim(0, 0);
  await bob.page.keyboard.down("KeyW");
  await bob.until(({ me }) => Math.abs(me.position[2] - (432 + 14)) < 0.1);
  await bob.page.keyboard.up("KeyW");
});

test("carving, painting and pushing a corner reach the other player", async () => {
  await drag([328, 64, 408], [328, 64, 424], { button: "right" });
  await bothSee("carve 320 48 400 336 64 432");
  await bobLands(318, 416, 48);
  await press("Digit5");
  await holding("KeyM", () => drag([344, 64, 408], [360, 64, 408]));
  await bothSee("paint 336 48 400 368 64 416 +y 5");
  await ann.lookAt([381, 64, 429]);
  await holding("KeyQ", () => roll(-2));
  await bothSee("deformed 368 48 416 16  0 0 0 0  0 0 -32 0  2");
});

test("a ramp can be stood on, pasted, and undone", async () => {
  await drag([456, 16, 408], [488, 16, 456], { button: "middle" });
  await roll(2);
  await press("KeyN", "KeyC");
  await bothSee("ramp 448 16 400 496 48 464 -z 5");
  await bobLands(472, 438, 36);

  await ann.lookAt([552, 16, 424]);
  await press("KeyV");
  await ann.untilText("#editor-focus", "paste 48 × 32 × 64");
  await drag([552, 16, 424], [552, 16, 424]);
  await bothSee("ramp 528 16 400 576 48 464 -z 5");
  await bobLands(552, 438, 36);

  await press("KeyU");
  await bothSee("carve 528 16 400 576 48 464");
  await bob.until(({ me }) => me.position[1] === 16);
});

test("after a restart both reconnect to the same world, and the recording verifies", async () => {
  assert.equal(await server.stop(), 0);
  const [recording] = fs
    .readdirSync(server.recordings)
    .map((name) => path.join(server.recordings, name));
  await verifyBothWays(recording);
  await qek("replay", "map", recording, "-o", "recorded.cmap");
  const read = (name) => fs.readFileSync(path.join(scratch, name));
  assert.deepEqual(read("recorded.cmap"), read("expected.cmap"));
  for (const player of [ann, bob]) await player.until((state) => !state.me);

  server = await startYard({ folder: server.folder, port: server.port });
  await bothSee();
  await ann.teleport([450, 150, 560]);
  await drag([408, 16, 408], [408, 16, 408]);
  await bothSee("build 400 16 400 416 32 416 5");
});

test("F4 downloads the same bytes as qek map stl", async () => {
  const { name, content } = await bob.download(() => bob.page.keyboard.press("F4"));
  await qek("map", "stl", "expected.cmap", "-o", "expected.stl");
  assert.equal(name, "map.stl");
  assert.deepEqual(content, fs.readFileSync(path.join(scratch, "expected.stl")));
});

test("a downloaded map keeps its spawn points, and can be dropped back on the page", async () => {
  await ann.lookAt([450, 16, 100]);
  await press("KeyP", "Backquote");
  const { name, content } = await ann.download(() => ann.page.keyboard.type("download\n"));
  assert.equal(name, "yard.qekmap");
  fs.writeFileSync(path.join(scratch, name), content);
  assert.equal((await qek("map", "script", name)).match(/^spawn /gm).length, 3);

  await bob.dropFile("Our yard.qekmap", content);
  await ann.until((state) => state.map === "Our_yard");
  await bothSee();
  await Promise.all([ann.close(), bob.close()]);
});
