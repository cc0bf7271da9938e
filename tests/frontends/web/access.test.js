// The page with only a keyboard, with a screen reader, with less motion, and with no pointer lock.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";

const CONTROL_ROLES = ["button", "checkbox", "ColorWell", "slider", "spinbutton", "textbox"];

// Runs in the page, as in a frame that may not lock the pointer.
function refuseLock() {
  Element.prototype.requestPointerLock = () =>
    Promise.reject(new DOMException("no", "SecurityError"));
}

// Runs in the page. Marks what has the focus, if that is outlined, and says whether any control is left.
function markFocused(within) {
  const focused = document.activeElement;
  if (getComputedStyle(focused).outlineStyle !== "none") focused.wasReached = true;
  const controls = document.querySelectorAll(`${within} :is(button, input):enabled`);
  return [...controls].every((each) => each.wasReached || !each.checkVisibility());
}

describe("access", () => {
  let server, browser, player, page;
  const afterFrames = async (count) => {
    const { frames } = await player.state();
    return player.until((state) => state.frames > frames + count);
  };
  before(async () => {
    [server, browser] = await Promise.all([startYard(), launchBrowser()]);
    const options = { reducedMotion: "reduce", beforeLoad: refuseLock, deviceScaleFactor: 0.2 };
    player = await openPage(browser, server.url, options);
    page = player.page;
    await page.locator("#play:enabled").waitFor();
  });
  afterEach(() => assert.deepEqual(player.errors, []));
  after(() => Promise.all([server.stop(), browser.close()]));

  test("with reduced motion, the map behind the menu stands still", async () => {
    const { eye } = await afterFrames(2);
    assert.deepEqual((await afterFrames(3)).eye, eye);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await player.until((state) => state.eye[0] !== eye[0]);
  });

  test("Tab reaches each control with an outline, and each has a name for a screen reader", async () => {
    const devtools = await page.context().newCDPSession(page);
    async function tabThrough(within) {
      for (let presses = 0; !(await page.evaluate(markFocused, within)); presses++) {
        assert.ok(presses < 60, `some of ${within} was not reached`);
        await page.keyboard.press("Tab");
      }
      const { nodes } = await devtools.send("Accessibility.getFullAXTree");
      const controls = nodes.filter(({ role }) => CONTROL_ROLES.includes(role?.value));
      assert.ok(controls.length > 10);
      assert.deepEqual(
        controls.filter(({ name }) => !name?.value),
        [],
      );
    }
    await page.keyboard.press("Tab");
    await tabThrough("#front");
    for (const tab of ["courses", "rooms", "players", "match", "replays", "settings"]) {
      await page.press(`[data-tab=${tab}]`, "Enter");
      await page.locator(`#${tab}-tab button:visible`).first().waitFor();
      await tabThrough(`#${tab}-tab`);
    }
  });

  test("an editor's tool takes a second key, by keyboard alone", async () => {
    await page.press("[data-tab=controls]", "Enter");
    await page.press("#keys [name=coarser_grid-more]", "Enter");
    await page.keyboard.press("Equal");
    await player.untilText("#keys [name=coarser_grid-2]", /=|Equal/);
    await page.locator("#keys [name=coarser_grid-more]:focus").waitFor();
  });

  test("a browser that goes on refusing the pointer lock is played in without it", async () => {
    await page.press("#play", "Enter");
    await player.untilText("#notices .error", "try again");
    await page.press("#play", "Enter");
    await player.until(({ me }) => me);
    await page.locator("#touch").waitFor();
    await page.mouse.move(300, 180);
    await page.mouse.move(639, 180);
    const { yaw } = await afterFrames(1);
    await player.until((state) => Math.abs(state.yaw - yaw) > 0.5);
    await page.mouse.move(300, 180);
    await page.mouse.click(300, 180, { button: "right" });
    await player.until(({ me }) => me.position[1] > 100);

    for (const key of ["KeyE", "Equal", "BracketRight"]) await page.keyboard.press(key);
    await player.untilText("#editor-grid", "32");
    await page.keyboard.press("Escape");
    await page.locator("#play:focus").waitFor();
  });
});
