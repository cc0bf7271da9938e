// One visit from a phone, with real multi-touch events and no pointer lock.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { launchBrowser } from "../../support/browser.js";
import { EditorClient } from "../../support/editor_client.js";
import { SIDEWAYS, openPhone } from "../../support/phone.js";
import { finishLesson } from "../../support/racer.js";
import { runQek, scratchFolder, until } from "../../support/server.js";
import { SHOOTING_RANGE, fragBot } from "../../support/shooting_range.js";

const isStill = ({ me }) => me.velocity.every((speed) => speed === 0);

describe("a phone", () => {
  let server, browser, phone, player, page;
  const asked = () => page.evaluate(() => window.asked);
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  before(async () => {
    [server, browser] = await Promise.all([startYard({ script: SHOOTING_RANGE }), launchBrowser()]);
    phone = await openPhone(browser, server.url, SIDEWAYS, { deviceScaleFactor: 0.15 });
    ({ player, page } = phone);
  });
  afterEach(() => assert.deepEqual(player.errors, []));
  after(() => Promise.all([server.stop(), browser.close()]));

  test("finishes the lesson with two thumbs, and never has to look down", async () => {
    await page.tap("#lesson");
    await player.untilText("#signs .sign", "Run with Left thumb, and steer with Right thumb");
    await player.untilText("#tip", "press Rocket jump");
    const thumb = await phone.pushStick(0.3, -1);
    await finishLesson(player, () => phone.press("Rocket jump"));
    await thumb.lift();
    await player.untilText("#finish", "Your new best");
    const { me, pitch } = await player.state();
    assert.deepEqual([me.position[0], pitch], [512, 0], "the stick snaps, and the view stays");
    await (await phone.touch("#finish [data-keys=restart]")).lift();
    await player.until((state) => state.me.position[2] > 900);
  });

  test("asks for the whole screen, a wake lock, vibration and sound", async () => {
    await phone.press("Menu");
    await player.untilScreen("menu");
    const wanted = ["fullscreen", "vibration", "wake lock", "wake lock released"];
    assert.deepEqual([...new Set(await asked())].sort(), wanted);
    assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback");
  });

  test("runs, jumps, fires and aims at once, until the system cancels the fingers", async () => {
    await page.tap("#go-online");
    await player.until(({ map }) => map === "yard");
    await page.tap("#play");
    await player.teleport([500, 16, 900]);
    await phone.aim(0, 0.3);
    await phone.pushStick(0, -1);
    await phone.hold("Jump");
    const trigger = await phone.hold("Fire");
    await trigger.move(-50, 0);
    await player.until(
      ({ me, rockets, yaw }) => me.velocity[1] > 0 && me.velocity[2] < 0 && rockets && yaw > 0.3,
    );
    await phone.cancel();
    await player.until((state) => isStill(state) && state.canFire);
    assert.equal(await page.locator("#touch .down").count(), 0);
  });

  test("no gesture zooms, scrolls or selects", async () => {
    const pinchAndPull = async () => {
      const fingers = [
        await phone.touch({ x: 150, y: 150 }),
        await phone.touch({ x: 170, y: 170 }),
      ];
      for (let step = 0; step < 4; step++) await fingers[1].move(25, 25);
      for (const finger of fingers) await finger.lift();
      const view = await page.evaluate(() => [visualViewport.scale, scrollY, `${getSelection()}`]);
      assert.deepEqual(view, [1, 0, ""]);
    };
    await pinchAndPull();
    await phone.press("Menu");
    await pinchAndPull();
  });

  test("left-handed, the sides change places, and the look speed counts", async () => {
    // A tap only stops a list that is still gliding.
    await until(() => page.tap("[data-tab=settings]").then(() => page.isVisible("#left-handed")));
    await page.tap("#left-handed");
    await page.fill("#touch-speed", "0.014");
    await page.tap("#play");
    assert.ok((await page.locator("[aria-label=Fire]").boundingBox()).x < 100);
    const before = await player.state();
    const [left, right] = [
      await phone.touch({ x: 300, y: 200 }),
      await phone.touch({ x: 700, y: 200 }),
    ];
    await left.move(0, 50);
    await right.move(45, 0);
    await player.until((now) => Math.abs(before.pitch - now.pitch - 0.7) < 0.01 && !isStill(now));
    await phone.cancel();
    await player.call("reset_view_settings");
  });

  test("builds, paints, carves and undoes", async () => {
    await player.teleport([200, 16, 200]);
    await phone.aim(0, -0.7);
    await phone.press("More");
    await phone.press("Edit");
    await player.until(({ editing }) => editing);
    await phone.press("More");
    const worlds = [(await player.state()).world];
    const untilNewWorld = async () =>
      worlds.push((await player.until(({ world }) => world !== worlds.at(-1))).world);

    await (await phone.touch("#editor [data-keys=coarser_grid]")).lift();
    await player.untilText("#editor-grid", "16");
    const builder = await phone.hold("Build");
    await builder.move(-60, 0);
    await player.untilText("#editor-focus", /build (32|48|64) × 16/);
    await builder.lift();
    await untilNewWorld();
    await (await phone.touch("#editor [data-keys=next_material]")).lift();
    for (const tool of ["Paint", "Carve"]) {
      await phone.press(tool);
      await untilNewWorld();
    }
    for (const earlier of worlds.slice(0, 3).reverse()) {
      await phone.press("Undo");
      await player.until(({ world }) => world === earlier);
    }
    await phone.press("Play");
  });

  test("frags a bot, sees the score, and chats", async () => {
    await phone.hold("Fire");
    await fragBot(player, (yaw, pitch) => phone.aim(yaw, pitch));
    await phone.cancel();
    await player.askHost("delbot");
    await phone.press("Scores");
    await player.untilText("#scores .mine td:nth-child(3)", /[1-9]/);
    await phone.press("Chat");
    await page.locator("#chat-text:focus").pressSequentially("gg\n");
    await player.untilText("#chat-log", "gg");
    await player.untilScreen("game");
    assert.equal(await page.getAttribute("body", "data-device"), "touch");
  });

  test("back from the background, a dead socket is replaced", async () => {
    await setHidden(true);
    await player.untilScreen("menu");
    await page.evaluate(() => {
      // The next packet that is sent shows which socket to make deaf.
      const { send } = WebSocket.prototype;
      return new Promise((resolve) => {
        WebSocket.prototype.send = function () {
          WebSocket.prototype.send = send;
          resolve((this.onmessage = null));
        };
      });
    });
    // Without the check on return, the page would wait for 45 seconds of silence.
    const replaced = page.waitForEvent("websocket", { timeout: 30_000 });
    await setHidden(false);
    await replaced;
    await player.untilText("#status", "Online");
  });

  test("scrubs through a recording, and drags its camera round", async () => {
    const file = path.join(scratchFolder(), "match.qekr");
    await runQek(["botmatch", "--bots", "2", "--seconds", "20", "-o", file]);
    await player.dropFile("match.qekr", fs.readFileSync(file));
    await page.tap('#viewer-play[data-playing="true"]');
    const untilNear = (tick) =>
      until(async () => Math.abs((await page.inputValue("#viewer-tick")) - tick) < 15);
    const finger = await phone.touch("#viewer-timeline");
    await untilNear(600);
    await finger.move((await page.locator("#viewer-tick").boundingBox()).width / 4, -60);
    await untilNear(900);
    await finger.lift();
    await (await phone.touch({ x: 500, y: 150 })).move(40, 0);
    await page.locator('#viewer[data-mode="free"]').waitFor();
  });
});

test("a phone votes while a thumb is on the stick, from a bar that covers nothing", async (t) => {
  const options = { script: LANE_SCRIPT, env: { QEK_ADMIN_PASSWORD: "sesame" } };
  const [server, browser] = await Promise.all([startYard(options), launchBrowser()]);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const phone = await openPhone(browser, server.url, SIDEWAYS, { deviceScaleFactor: 0.15 });
  const { page, player } = phone;
  await page.tap("#play");
  await player.until(({ me }) => me);
  await phone.pushStick(0, -1);
  await page.locator("#finish").waitFor();
  const bob = await EditorClient.join(server.wsUrl, "Bob's token", "Bob");
  bob.command("vote map default");
  await player.untilText("#chat-log", /calls a vote[^`]*$/);
  await page.locator("#vote [name=yes]").waitFor();
  const { y } = await page.locator("#vote").boundingBox();
  for (const part of ["#finish", "#chat-log"]) {
    const box = await page.locator(part).boundingBox();
    assert.ok(box.y + box.height <= y, part);
  }
  await (await phone.touch("#vote [name=yes]")).lift();
  await player.until(({ map }) => map === "default");
  bob.socket.close();
  await player.close();
});
