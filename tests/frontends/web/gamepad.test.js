// One visit with a scripted gamepad, on the static site.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { nearest } from "../../../frontends/web/page/gamepad/nearest.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { Gamepad } from "../../support/gamepad.js";
import { finishLesson } from "../../support/racer.js";
import { until } from "../../support/server.js";
import { SHOOTING_RANGE, fragBot } from "../../support/shooting_range.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

test("the focus passes over no row, and stays in its own when it goes sideways", () => {
  const box = (left, top) => ({ left, top, right: left + 40, bottom: top + 40 });
  const boxes = [box(0, 100), box(400, 50), box(300, 0), box(50, 100)];
  const found = ["Down", "Right", "Up", "Left"].map((way) => nearest(box(0, 0), way, boxes));
  assert.deepEqual(found, [1, 2, -1, -1]);
});

describe("a gamepad", () => {
  let browser, player, page, pad;
  const device = () => page.getAttribute("body", "data-device");
  async function pressUntil(button, isDone) {
    for (let presses = 0; !(await isDone()); presses++) {
      assert.ok(presses < 20, `${button} has led to ${await pad.focused()}`);
      await pad.press(button);
    }
  }
  const focusOn = (wanted, button) =>
    pressUntil(button, async () => (await pad.focused()) === wanted);
  const openTab = (name) => pressUntil("RB", () => page.isVisible(`#${name}-tab`));

  before(async () => {
    browser = await launchBrowser(LAN_FLAGS);
    player = await openPage(browser, await startStaticSite(), { deviceScaleFactor: 0.2, fps: 30 });
    page = player.page;
    await page.locator("#play:enabled").waitFor();
  });
  afterEach(() => assert.deepEqual(player.errors, []));
  after(() => browser.close());

  test("its code is fetched only once one is plugged in, and an unknown layout is refused", async () => {
    assert.equal(await page.locator('link[href="devices.css"]').count(), 0);
    await Gamepad.plugInto(player, "");
    await player.untilText("#notices .error", "does not know this gamepad's layout");
    pad = await Gamepad.plugInto(player);
  });

  test("finds the lesson in the menu, and finishes it", async () => {
    await focusOn("lesson", "Down");
    await player.untilText("#basics", "Left stick moveLB jumpRT fire");
    await pad.press("A");
    await player.untilText("#signs .sign", "Run with Left stick, and steer with Right stick");
    assert.equal(await page.evaluate(() => document.pointerLockElement), null);
    await pad.moveStick(0.2, -0.9);
    await finishLesson(player, () => pad.press("LT"));
    await pad.moveStick(0, 0);
    await player.untilText("#finish", "Y againStart records");
    assert.ok((await page.evaluate(() => window.gamepad.effects)).includes("dual-rumble"));
  });

  test("changes a setting, and gives an action another button", async () => {
    await pad.press("Start");
    await openTab("settings");
    await pressUntil("Right", () => page.isVisible("#settings-tab :focus"));
    await focusOn("stick-speed", "Up");
    await pad.press("Right");
    await player.untilText("[for=stick-speed]", "260°/s");
    await openTab("controls");
    await pressUntil("Right", () => page.isVisible("#keys [name$=more]:focus"));
    await focusOn("reset-keys", "Up");
    await pressUntil("Down", () => page.isVisible("#keys [name^=jump]:focus"));
    await focusOn("jump-more", "Right");
    await pad.press("A", "X");
    await player.untilText("#notices", "Pad X was in use. Rewind has lost it.");
    assert.equal(await pad.focused(), "jump-more");
    await pad.press("B", "B");
    await player.untilScreen("game");
    await pad.set("X", 1);
    await player.until(({ me }) => me.velocity[1] > 0);
    await pad.set("X", 0);
  });

  test("works the viewer", async () => {
    await pad.press("Start");
    await openTab("race");
    await pressUntil("Right", () => page.isVisible("#race-tab :focus"));
    await pressUntil("Up", () => page.isVisible("#records :focus"));
    await focusOn("watch", "Left");
    await pad.press("A");
    await page.locator('#viewer-play[data-playing="true"]').waitFor();
    await pad.press("X");
    await page.locator('#viewer-play[data-playing="false"]').waitFor();
    const tick = async () => Number(await page.inputValue("#viewer-tick"));
    const paused = await tick();
    await pad.set("RT", 1);
    await until(async () => (await tick()) > paused + 100);
    await pad.set("RT", 0);
    await pad.set("LT", 1);
    await until(async () => (await tick()) < paused + 50);
    await pad.set("LT", 0);
    await pad.flick(1, 0);
    await page.locator('#viewer[data-mode="free"]').waitFor();
    await focusOn("viewer-faster", "Right");
    await pad.press("A");
    await player.untilText("#viewer-speed", "2×");
    await pad.press("B");
    await player.untilScreen("menu");
  });

  test("frags a bot", async () => {
    await player.dropFile("range.edits", SHOOTING_RANGE);
    await player.until(({ map }) => map === "range");
    await pad.press("Start");
    await player.until(({ me }) => me);
    await pad.set("RT", 0.6);
    await fragBot(player, (yaw, pitch) => pad.aim(yaw, pitch));
    await pad.set("RT", 0);
    await player.askHost("delbot");
  });

  test("unplugged, it lets go and opens the menu, and the hints go back to the keys", async () => {
    await pad.set("Back", 1);
    await page.locator("#scoreboard").waitFor();
    await pad.unplug();
    await player.untilScreen("menu");
    await player.untilText("#notices", "disconnected");
    assert.equal(await device(), "gamepad");
    await page.keyboard.press("Shift");
    await player.untilText("#basics", "WASD moveSpace jump");
    await page.keyboard.press("Enter");
    await player.untilScreen("game");
    await until(() => page.isHidden("#scoreboard"));
  });
});
