import assert from "node:assert/strict";
import { test } from "node:test";
import { COUNTED_PAGE_ARGS, WATCHING_FLAGS, watchAllocations } from "../../support/allocations.js";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { qek, startProgram, until } from "../../support/server.js";

const PLAYERS = 16;
const FRAMES = 120;

test("steady play with 16 players allocates nothing", async (t) => {
  const [server, browser] = await Promise.all([
    startYard({ args: COUNTED_PAGE_ARGS }),
    launchBrowser(WATCHING_FLAGS),
  ]);
  const swarm = startProgram([
    qek,
    "swarm",
    server.url,
    "--clients",
    String(PLAYERS - 1),
    "--seconds",
    "600",
  ]);
  t.after(() => Promise.all([swarm.stop(), server.stop(), browser.close()]));
  const player = await joinGame(browser, server.url, "Ada", { fps: 0, deviceScaleFactor: 0.1 });
  // A sound needs new audio nodes, and a hit or a kill changes the page's elements.
  await player.call("change_setting", "volume 0");
  await player.askHost("rule splash_damage 0");
  await player.until((state) => state.players.length === PLAYERS && state.rockets > 0);
  await player.page.keyboard.down("Space");
  await player.page.mouse.down();

  // Buffers grow at first, and code that the browser has yet to optimise boxes its numbers.
  let latest;
  await until(async () => {
    const { mallocs, garbage } = await watchAllocations(player, FRAMES);
    latest = { mallocs, framesWithGarbage: garbage.filter((bytes) => bytes > 0).length };
    // Each second the clock and the ping change, and each shot starts an animation.
    return mallocs === 0 && latest.framesWithGarbage < FRAMES / 2;
  }).catch(() => assert.fail(`in ${FRAMES} frames: ${JSON.stringify(latest)}`));

  const count = () => player.page.evaluate(() => window.countAllocations());
  const before = await count();
  await player.askHost("say a line that is too long to be kept inside a string");
  assert.ok((await count()) > before, "nothing is being counted");
  await player.close();
});
