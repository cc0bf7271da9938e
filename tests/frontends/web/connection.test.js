import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { until } from "../../support/server.js";

// Runs in the page.
function watchForHost() {
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.host = this;
      this.addEventListener(
        "message",
        ({ data }) => (window.isHostFetched ||= data.topic === "ready"),
      );
    }
  };
}

describe("the connection", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  test("a lost server is announced, and the game goes on when it returns", async (t) => {
    let server = await startYard();
    t.after(() => server.stop());
    const player = await joinGame(browser, server.url, "Ada", { beforeLoad: watchForHost });
    await player.page.keyboard.press("KeyE");
    await player.until((state) => state.editing);
    await player.aim(0, -1);
    const { world } = await player.state();
    process.kill(server.pid, "SIGSTOP");
    await player.page.mouse.down();
    await player.page.mouse.up();
    await player.until((state) => state.world !== world);
    await player.page.keyboard.press("KeyE");
    await server.stop("SIGKILL");
    await player.untilText("#notices .error", "1 edit unconfirmed");
    await player.untilText("#connection", "Reconnecting");
    await player.until((state) => !state.me);

    server = await startYard({ folder: server.folder, port: server.port });
    const { me } = await player.until((state) => state.me);
    assert.equal(me.name, "Ada");
    assert.equal(await player.screen(), "game");
    assert.equal(await player.page.isVisible("#connection"), false);
    assert.match(await player.page.textContent("#status"), /^Online/);

    process.kill(server.pid, "SIGSTOP");
    await player
      .untilText("#connection", "gone quiet")
      .finally(() => process.kill(server.pid, "SIGCONT"));
    await player.page.locator("#connection").waitFor({ state: "hidden" });

    // After some play the page fetches the offline host, which then needs no server.
    await until(() => player.page.evaluate(() => window.isHostFetched));
    await player.dropFile("lane.edits", LANE_SCRIPT);
    await player.page.locator("#run").waitFor();
    await server.stop();
    await player.pause();
    await player.page.click("#play-offline");
    await player.untilText("#status", "Offline");
    await player.until(({ map }) => map === "lane");
    await player.play();

    await player.page.evaluate(() => window.host.dispatchEvent(new ErrorEvent("error")));
    await player.untilText("#connection", "The offline game has stopped. (it crashed");
    await player.close();
  });

  test("a full server says so, and lets the player in when there is room", async (t) => {
    const server = await startYard({ args: ["--max-players", "1"] });
    t.after(() => server.stop());
    const first = await joinGame(browser, server.url, "Ada");
    const second = await openPage(browser, server.url);
    await second.untilText("#connection", "full");
    await first.close();
    await second.play();
    await second.close();
  });

  test("a kicked player stays out until they choose, and returns as the same person", async (t) => {
    const server = await startYard({ env: { QEK_ADMIN_PASSWORD: "sesame" } });
    t.after(() => server.stop());
    const admin = await openPage(browser, server.url, { fps: 5 });
    const player = await joinGame(browser, server.url, "Ada");
    await admin.untilText("#status", "2 players");
    for (const line of ["login sesame", "grant Ada", "kick Ada"]) await admin.askHost(line);
    await player.untilText("#connection", "turned you away");
    await player.untilScreen("menu");
    await admin.untilText("#status", "1 player");
    await admin.close();

    await player.page.click("#retry");
    await player.play();
    await player.page.keyboard.press("KeyE");
    await player.until((state) => state.editing);
    await player.close();
  });
});
