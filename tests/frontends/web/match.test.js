// The whole path: two browsers, the real server, and the recording of their match.
// QEK_KEEP_RECORDING=FILE keeps that recording.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { verifyBothWays } from "../../support/verify.js";

const FLOOR = 16;
const HOSTILE_NAME = "<img src=x>&lt;";
const HOSTILE_CHAT = '<script>alert(1)</script> <b>"hi"</b>; kill';

test("two players meet, fight, and leave a recording that verifies", async (t) => {
  const [server, browser] = await Promise.all([startYard(), launchBrowser()]);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const ada = await joinGame(browser, server.url, "Ada");
  const bob = await joinGame(browser, server.url, HOSTILE_NAME);
  const other = (state) => state.players.find((player) => player.id !== state.me?.id);

  await t.test("each sees the other move, under their name", async () => {
    await ada.teleport([400, FLOOR, 500]);
    await bob.teleport([400, FLOOR, 200]);
    await ada.lookAt([400, 64, 200]);
    await bob.lookAt([400, 64, 500]);
    await ada.untilText("#tags .name", HOSTILE_NAME);
    await bob.untilText("#tags .name", "Ada");
    await ada.page.keyboard.down("KeyS");
    await bob.until((state) => other(state).position[2] > 550);
    await ada.page.keyboard.up("KeyS");
    await ada.until(({ me }) => me.velocity[2] === 0);
  });

  await t.test("a wall hides a name", async () => {
    await ada.teleport([700, FLOOR, 500]);
    await ada.aim(0, 0);
    await bob.teleport([700, FLOOR, 400]);
    await ada.untilText("#tags .name", HOSTILE_NAME);
    await bob.teleport([700, FLOOR, 200]);
    await ada.page.locator("#tags .name", { hasText: HOSTILE_NAME }).waitFor({ state: "hidden" });
  });

  await t.test("a rocket jump goes far higher than a jump, and does no harm", async () => {
    await ada.teleport([400, FLOOR, 500]);
    await ada.aim(0, -Math.PI / 2);
    await ada.page.keyboard.press("Space");
    await ada.page.mouse.down();
    await bob.until((state) => other(state).position[1] > FLOOR + 150);
    await ada.page.mouse.up();
    const { me } = await ada.until((state) => state.me.position[1] < FLOOR + 1 && !state.rockets);
    assert.equal(me.health, 100);
    assert.equal(await ada.page.isVisible("#tip"), false);
  });

  await t.test("hostile chat stays text", async () => {
    await bob.page.keyboard.press("KeyT");
    await bob.untilScreen("chat");
    await bob.page.keyboard.insertText(HOSTILE_CHAT);
    await bob.page.keyboard.press("Enter");
    await bob.untilScreen("game");
    await ada.untilText("#chat-log li", HOSTILE_CHAT);
    assert.equal(
      await ada.page.textContent("#chat-log li:last-child"),
      `${HOSTILE_NAME} ${HOSTILE_CHAT}`,
    );
  });

  await t.test("one kills the other, and both HUDs say so", async () => {
    await ada.teleport([400, FLOOR, 500]);
    await ada.lookAt([400, 64, 200]);
    await bob.aim(Math.PI / 2, 0); // which puts Ada on his left
    for (let health = 100; ;) {
      await bob.teleport([400, FLOOR, 200]);
      await ada.until((state) => Math.abs(other(state).position[2] - 200) < 1);
      await ada.page.mouse.down();
      await ada.page.mouse.up();
      const { me, deaths } = await bob.until((now) => now.deaths > 0 || now.me.health < health);
      if (deaths > 0) break;
      health = me.health;
      await bob.untilText("#health-value", `${health}`);
      assert.equal(await bob.page.$eval("#hurt-direction", (arc) => arc.style.rotate), "-90deg");
      await bob.until((state) => state.me.velocity.every((speed) => speed === 0));
      await ada.until((state) => state.canFire);
    }
    await ada.untilText("#my-frags", "1");
    assert.equal(await bob.page.textContent("#death-cause"), "Fragged by Ada");
    assert.equal(await ada.page.textContent("#frag-banner"), `You fragged ${HOSTILE_NAME}`);
    assert.match(await ada.page.textContent("#damage-dealt"), /^[1-9]\d*$/);
    await bob.until(({ me }) => me?.health === 100);
  });

  await t.test("the scoreboard shows while its key is held", async () => {
    await ada.page.keyboard.down("Tab");
    await ada.untilText("#scores", HOSTILE_NAME);
    const cells = await ada.page.locator("#scores td:not(:last-child)").allTextContents();
    assert.deepEqual(cells, ["1", "Ada", "1", "0", "2", HOSTILE_NAME, "0", "1"]);
    assert.equal(await ada.page.locator("#hud :is(img, script), #chat-log b").count(), 0);
    await ada.page.keyboard.up("Tab");
    await ada.page.locator("#scoreboard").waitFor({ state: "hidden" });
  });

  await t.test("reaching the frag limit ends the round, and another starts", async () => {
    await ada.askHost("rule frag_limit 1");
    await Promise.all([
      ada.untilText("#score-title", "You win!"),
      bob.untilText("#score-title", "Ada wins"),
    ]);
    await ada.untilText("#my-frags", "0");
  });

  await t.test("the recording has the same hash natively and in WebAssembly", async () => {
    for (const player of [ada, bob]) {
      assert.equal((await player.state()).unexplainedCorrections, 0);
      await player.close();
    }
    assert.equal(await server.stop(), 0);
    const [name, ...others] = fs.readdirSync(server.recordings);
    assert.deepEqual(others, []);
    const recording = path.join(server.recordings, name);
    await verifyBothWays(recording);
    if (process.env.QEK_KEEP_RECORDING) fs.copyFileSync(recording, process.env.QEK_KEEP_RECORDING);
  });
});
