// Two tabs of one browser, and tabs that are closed or reloaded.

import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { until } from "../../support/server.js";
import { LAN_FLAGS, keptMaps, startStaticSite } from "../../support/static_site.js";

let browser, site;
before(
  async () => ([browser, site] = await Promise.all([launchBrowser(LAN_FLAGS), startStaticSite()])),
);
after(() => browser.close());

async function twoOfflineTabs() {
  const first = await openPage(browser, site, { fps: 8 });
  const second = await first.openTab();
  for (const tab of [first, second]) await tab.until((state) => state.acknowledgedCommands > 0);
  return [first, second];
}

const untilKept = (tab, names) =>
  until(async () => (await tab.page.evaluate(keptMaps)).join() === names.join());

/** Whether the page would ask before it closed. */
const asksFirst = ({ page }) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("neither of two offline tabs overwrites the other's maps", async () => {
  const [first, second] = await twoOfflineTabs();
  await first.dropFile("default.edits", "build 0 16 0 32 200 32\nbots 0");
  await first.dropFile("tower.edits", "build 0 16 0 64 400 64\nbots 0");
  const tower = await first.until((state) => state.map === "tower");
  await untilKept(first, ["default", "tower"]);

  await second.askHost("rule frag_limit 20");
  await second.untilText("#notices", "This tab's version is kept as default-tab2");
  await second.askHost("rule frag_limit 30");
  await second.askHost("blankmap tower");
  await untilKept(second, ["default", "default-tab2", "tower", "tower-tab2"]);

  await first.page.reload();
  await first.until((state) => state.map === "tower-tab2" && state.acknowledgedCommands > 0);
  await first.askHost("load tower");
  await first.until((state) => state.map === "tower" && state.world === tower.world);
  await first.close();
});

test("a setting in one tab keeps the binds of another, even one that missed the news", async () => {
  const [first, second] = await twoOfflineTabs();
  const stored = () => first.page.evaluate(() => localStorage.getItem("qek.settings") ?? "");
  await first.call("console_run", "bind KeyG god");
  await until(async () => (await stored()).includes("bind KeyG god"));
  await second.call("console_run", "fov 90");
  await until(async () => (await stored()).includes("fov 90"));
  assert.match(await stored(), /bind KeyG god/);

  // A tab gets no event for what it writes itself.
  await second.page.evaluate(() => (localStorage["qek.settings"] += "\nbind F9 kill\nbloom 1"));
  await second.call("console_run", "unbind KeyG; fov 100");
  await until(async () => (await stored()).includes("fov 100"));
  assert.match(await stored(), /bind F9 kill/);
  assert.doesNotMatch(await stored(), /bind KeyG/);

  await second.call("console_run", "unbind F9");
  await until(async () => (await stored()) === "bloom 1\nfov 100\n");
  await first.close();
});

test("an offline game asks before closing until it is saved, and can be watched at once", async () => {
  const player = await openPage(browser, site);
  await player.until((state) => state.map === "default");
  assert.equal(await asksFirst(player), false);
  await player.play();
  await player.pause();
  assert.equal(await asksFirst(player), true);
  await player.page.click("[data-tab=match]");
  await player.download(() => player.page.click("#save-recording"));
  assert.equal(await asksFirst(player), false);
  assert.equal(await player.page.isVisible("#go-online"), false);
  await player.page.click("#watch-match");
  await player.untilText("#viewer-verdict", "Hashes match");
  await player.close();
});

test("a reload over a dead connection resumes the player, and a second tab is another", async (t) => {
  // It never passes on that the browser has hung up.
  const proxy = net.createServer((browserSide) => {
    const serverSide = net
      .connect(server.port, "127.0.0.1")
      .on("error", () => {})
      .unref();
    const isHangingUp = (data) => data[0] === 0x88;
    browserSide
      .on("error", () => {})
      .on("data", (data) => isHangingUp(data) || serverSide.write(data));
    serverSide.on("data", (data) => browserSide.writable && browserSide.write(data));
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const server = await startYard();
  t.after(() => server.stop());
  const player = await joinGame(browser, `http://127.0.0.1:${proxy.address().port}/`, "Ann");
  assert.equal(await asksFirst(player), true);
  await player.askHost("hp 0");
  // A death counts when its packet arrives, but `me` goes only with the next frame.
  const { frames } = await player.until((state) => state.deaths === 1);
  await player.until((state) => state.frames > frames && state.me);
  await player.teleport([200, 16, 200]);

  await player.page.reload();
  const { me, deaths } = await player.play();
  assert.deepEqual([me.name, me.position, deaths], ["Ann", [200, 16, 200], 1]);
  assert.equal((await server.metrics()).qek_players, 1);

  const twin = await player.openTab();
  await twin.untilText("#notices", "so you are Ann (2)");
  assert.equal((await server.metrics()).qek_players, 2);
  await player.close();
});
