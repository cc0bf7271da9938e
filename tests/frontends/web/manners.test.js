import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { until } from "../../support/server.js";

// A headless browser never hides a tab, so this does to the page what hiding would.
function allowHiding() {
  const request = requestAnimationFrame;
  let [hidden, heldBack] = [false, undefined];
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.requestAnimationFrame = (draw) => (hidden ? (heldBack = draw) : request(draw));
  window.setHidden = (next) => {
    hidden = next;
    document.dispatchEvent(new Event("visibilitychange"));
    if (!hidden && heldBack) request(heldBack);
  };
}

const canvasSize = (page) => page.$eval("#view", ({ width, height }) => `${width}x${height}`);
const isStill = ({ me }) => me.velocity.every((speed) => speed === 0);

describe("browser manners", () => {
  let server, browser, player, page;
  before(async () => {
    [server, browser] = await Promise.all([startYard(), launchBrowser()]);
    player = await joinGame(browser, server.url, "Ada", { beforeLoad: allowHiding });
    page = player.page;
  });
  afterEach(() => assert.deepEqual(player.errors, []));
  after(() => Promise.all([server.stop(), browser.close()]));

  test("losing focus releases every key", async () => {
    await player.teleport([500, 16, 900]);
    await player.aim(0, 0);
    await page.keyboard.down("KeyC");
    await page.keyboard.down("KeyW");
    await player.until(({ me }) => me.velocity[2] < 0);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    const { me } = await player.until(isStill);
    assert.ok(me.position[2] > 100, "stopped by the edge of the world");
    await player.until((state) => state.eye[1] - state.me.position[1] > 47);
    await Promise.all([page.keyboard.up("KeyW"), page.keyboard.up("KeyC")]);
  });

  test("a hidden tab stays connected, and returns with no backlog", async () => {
    const { me } = await player.state();
    await page.evaluate(() => window.setHidden(true));
    const shown = await player.state();
    await player.askHost("hp 42");
    const hidden = await player.until((state) => state.roundTicks > shown.roundTicks + 180);
    assert.ok(hidden.frames <= shown.frames + 2, "frames were drawn while hidden");
    await page.evaluate(() => window.setHidden(false));
    const back = await player.until((state) => state.frames > hidden.frames + 2);
    assert.deepEqual([back.me.id, back.me.health], [me.id, 42]);
    // Commands are made as time passes, and none to make up for the time spent hidden.
    assert.ok(back.commands - shown.commands < (back.roundTicks - shown.roundTicks) * 0.9);
    await page.keyboard.down("KeyS");
    await player.until((state) => state.me.position[2] > me.position[2] + 20);
    await page.keyboard.up("KeyS");
  });

  test("a lost WebGL context is announced, and the picture returns with it", async () => {
    const lose = await page.evaluateHandle(() =>
      document.querySelector("#view").getContext("webgl").getExtension("WEBGL_lose_context"),
    );
    await player.call("change_setting", "quality high"); // so that pictures can be compared
    await player.teleport([700, 16, 500]);
    await player.aim(0, 0);
    const clip = { x: 200, y: 120, width: 80, height: 40 };
    const picture = () => page.screenshot({ clip });
    const wall = await until(async () => {
      const [first, second] = [await picture(), await picture()];
      return first.equals(second) && first;
    });
    await lose.evaluate((extension) => extension.loseContext());
    await player.untilText("#graphics-lost", "graphics");
    assert.ok(!wall.equals(await picture()));
    await lose.evaluate((extension) => extension.restoreContext());
    await page.locator("#graphics-lost").waitFor({ state: "hidden" });
    await until(async () => wall.equals(await picture()));
  });

  test("the game has no context menu, and the menu has", async () => {
    const opens = () =>
      page.evaluate(() =>
        document.body.dispatchEvent(
          new MouseEvent("contextmenu", { bubbles: true, cancelable: true }),
        ),
      );
    assert.equal(await opens(), false);
    await player.pause();
    assert.equal(await opens(), true);
  });

  test("a refused pointer lock says so and can be retried, with no jump of the view", async () => {
    await page.evaluate(() => {
      const request = Element.prototype.requestPointerLock;
      window.lockRequests = [];
      Element.prototype.requestPointerLock = function (options) {
        if (window.lockRequests.push(options) > 1) return request.call(this, options);
        return Promise.reject(new DOMException("too soon", "SecurityError"));
      };
    });
    const before = await player.state();
    await page.click("#play");
    await player.untilText("#notices .error", "Click Play to try again");
    assert.equal(await player.screen(), "menu");
    await page.mouse.move(600, 20);
    const { yaw, pitch } = await player.play();
    assert.deepEqual([yaw, pitch], [before.yaw, before.pitch]);
  });

  test("the canvas has a pixel for each of the screen's, and follows the window", async () => {
    await player.pause();
    const sharp = await openPage(browser, server.url, { deviceScaleFactor: 2 });
    // Automatic quality would give up pixels after one slow second.
    await sharp.page.click("[data-tab=settings]");
    await sharp.page.selectOption("#quality", "high");
    await sharp.page.setViewportSize({ width: 200, height: 100 });
    await until(async () => (await canvasSize(sharp.page)) === "400x200");
    await sharp.page.setViewportSize({ width: 150, height: 120 });
    await until(async () => (await canvasSize(sharp.page)) === "300x240");
    const devtools = await sharp.page.context().newCDPSession(sharp.page);
    const otherScreen = { width: 150, height: 120, deviceScaleFactor: 1, mobile: false };
    await devtools.send("Emulation.setDeviceMetricsOverride", otherScreen);
    await until(async () => (await canvasSize(sharp.page)) === "150x120");
    await sharp.close();
  });

  test("raw mouse input is asked for first", async () => {
    const beforeLoad = () => {
      const request = Element.prototype.requestPointerLock;
      Element.prototype.requestPointerLock = function (options) {
        window.firstRequest ??= options;
        return request.call(this, options);
      };
    };
    const raw = await joinGame(browser, server.url, "Bob", { beforeLoad });
    assert.deepEqual(await raw.page.evaluate(() => window.firstRequest), {
      unadjustedMovement: true,
    });
    await raw.close();
  });

  test("without WebGL the page says what is missing", async () => {
    const beforeLoad = () => (HTMLCanvasElement.prototype.getContext = () => null);
    const blind = await openPage(browser, server.url, { beforeLoad });
    await blind.untilText("#splash", "Qek needs WebGL");
    await blind.close();
  });

  test("if the WebAssembly cannot start, the page says why", async () => {
    const beforeLoad = () => {
      WebAssembly.instantiate = () => Promise.reject(new RangeError("out of memory"));
    };
    const { page: failed } = await openPage(browser, server.url, { beforeLoad });
    await failed.getByText("Qek could not start (RangeError: out of memory)").waitFor();
    await failed.context().close();
  });
});
