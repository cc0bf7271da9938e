import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { EditorClient } from "../../support/editor_client.js";
import { startNginx } from "../../support/nginx.js";
import { until } from "../../support/server.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

const IN_MENU = { fps: 5 };

let browser;
before(async () => (browser = await launchBrowser(LAN_FLAGS)));
after(() => browser.close());

/** Waits until the host of that room has sent its map. */
async function untilInRoom(player, name) {
  await player.untilText("#room-name", new RegExp(`^${name}$`));
  await player.untilText("#status", "Online");
  await player.page.locator("#play:enabled").waitFor();
}

/** Gives the new room's link and name. */
async function createRoom({ page }) {
  await page.click("#new-room");
  await page.locator("#room-link").waitFor();
  const link = await page.inputValue("#room-link");
  return { link, name: new URL(link).hash.replace("#room=", "") };
}

const listedRooms = async (server) => (await fetch(new URL("rooms", server.url))).json();

test("one click makes a room, and changing rooms reloads nothing and carries nothing over", async (t) => {
  let server = await startYard({ script: LANE_SCRIPT });
  t.after(() => server.stop());
  const ann = await openPage(browser, server.url, IN_MENU);
  const { page } = ann;
  await untilInRoom(ann, "main");
  await page.evaluate(() => (window.isSamePage = true));
  await ann.askHost("say only for the main room");
  await ann.untilText("#chat-log", "only for the main room");

  const { link, name } = await createRoom(ann);
  assert.match(name, /^[a-z]+-[a-z]+-[0-9a-z]{10}$/);
  assert.deepEqual([link, page.url()], [`${server.url}#room=${name}`, link]);
  await ann.untilText("#room-terms", /kept until \d+ days after its last visit/);
  await ann.untilText(`#rooms [data-key="${name}"]`, /yard.*you are here.*1 player/);
  for (const log of ["#chat-log", "#console-log"]) {
    assert.doesNotMatch(await page.textContent(log), /only for the main room/);
  }

  // The list follows the server while it is shown.
  const other = await EditorClient.join(`${server.wsUrl}?room=Attic&map=duel`);
  await ann.untilText('#rooms [data-key="attic"]', /duel.*1 player/);
  await page.click('#rooms [data-key="attic"] button');
  await ann.until((state) => state.map === "duel");
  await page.locator("[data-tab=race]").waitFor({ state: "hidden" });
  other.socket.close();

  await page.goBack();
  await untilInRoom(ann, name);
  await ann.until((state) => state.map === "yard");
  await page.goBack();
  await untilInRoom(ann, "main");
  await page.goto(`${server.url}#room=Cellar&map=default`);
  await untilInRoom(ann, "cellar");
  await ann.until((state) => state.map === "default");
  assert.equal(await page.evaluate(() => window.isSamePage), true);

  await server.stop();
  await ann.untilText("#connection-text", /Reconnecting…$/);
  assert.equal(await page.isVisible("#to-main-room"), false);
  server = await startYard({ script: LANE_SCRIPT, folder: server.folder, port: server.port });
  await untilInRoom(ann, "cellar");
  await page.reload();
  await untilInRoom(ann, "cellar");
  await until(
    async () => (await listedRooms(server)).find((room) => room.name === "cellar").players,
  );

  await page.goto(`${server.url}#room=<b>no room</b>`);
  await ann.untilText("#connection", /turned you away.*A room's name is/);
  await page.click("#to-main-room");
  await untilInRoom(ann, "main");
  await ann.close();
});

test("a room's creator unlists it, watches its recordings with no password, and deletes it", async (t) => {
  const server = await startYard({ args: ["--open-rooms"], env: { QEK_ADMIN_PASSWORD: "sesame" } });
  t.after(() => server.stop());
  const ann = await openPage(browser, server.url, IN_MENU);
  const { page } = ann;
  await untilInRoom(ann, "main");
  await page.click("[data-tab=rooms]");
  await page.check("#new-unlisted");
  const { link, name } = await createRoom(ann);
  const isListed = async () => (await listedRooms(server)).some((room) => room.name === name);
  await ann.untilText("#this-room .badge", /^unlisted/);
  assert.equal(await isListed(), false);
  await page.click("[name=listing]");
  await ann.untilText("#this-room .badge", /^listed/);
  await until(isListed);
  assert.equal(await page.isVisible("[name=publish]"), false);

  // Bob keeps the match going while Ann is away.
  const bob = await openPage(browser, link, IN_MENU);
  await untilInRoom(bob, name);
  await ann.askHost("load default");
  await ann.until((state) => state.map === "default");
  await page.goto("about:blank");
  await page.goto(`${link}&replay=current&tick=1`);
  await ann.untilScreen("viewer");
  await page.keyboard.press("KeyL");
  const moment = page.url();
  assert.match(moment, new RegExp(`#room=${name}&replay=[\\d_-]+\\.qekr&tick=`));
  await page.keyboard.press("Escape");
  await page.goto(moment);
  await ann.untilScreen("viewer");
  await page.keyboard.press("Escape");
  await ann.untilScreen("menu");
  assert.equal(page.url(), link);

  await bob.page.click("[data-tab=replays]");
  await bob.untilText("#replays-note", "need its admin password");
  await bob.page.click("[data-tab=rooms]");
  await bob.page.locator("#room-link").waitFor();
  assert.equal(await bob.page.isVisible("[name=delete]"), false);

  await page.click("[data-tab=rooms]");
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("[name=delete]");
  await untilInRoom(ann, "main");
  await bob.untilText("#connection", "deleted");
  await bob.page.click("#retry");
  await bob.untilText("#connection", "there is no room");
  assert.equal(await isListed(), false);
  await Promise.all([ann.close(), bob.close()]);
});

test("a new room starts on the last room's own map, and only its creator may delete it", async (t) => {
  const server = await startYard();
  t.after(() => server.stop());
  const host = await EditorClient.join(`${server.wsUrl}?room=attic&map=yard`);
  const ann = await openPage(browser, `${server.url}#room=attic`, IN_MENU);
  const { page } = ann;
  await untilInRoom(ann, "attic");
  await page.click("[data-tab=rooms]");
  await page.locator("[name=listing]").waitFor();
  assert.equal(await page.isVisible("[name=delete]"), false);
  host.socket.close();

  for (const name of ["tower", "duel"]) {
    await ann.dropFile(`${name}.edits`, "build 96 16 96  128 200 128\nbots 0");
    const { world } = await ann.until(({ map }) => map === name);
    const last = await page.textContent("#room-name");
    await page.click("#new-room");
    await ann.untilText("#this-room .name", new RegExp(`^(?!${last})`));
    await ann.until((state) => state.map === name && state.world === world);
    await page.locator("[name=delete]").waitFor();
  }
  await ann.close();
});

test("behind a proxy, only an admin makes a room, whose link keeps the path and the invite", async (t) => {
  const args = ["--trusted-proxy", "127.0.0.1", "--private"];
  const server = await startYard({ args, env: { QEK_ADMIN_PASSWORD: "sesame" } });
  t.after(() => server.stop());
  const nginx = await startNginx(server.port);
  t.after(() => nginx.stop());
  const invitation = nginx.url + new URL(server.url).search;
  const ann = await openPage(browser, invitation, { ...IN_MENU, ignoreHTTPSErrors: true });
  const { page } = ann;
  await untilInRoom(ann, "main");
  await page.click("#new-room");
  await ann.untilText("#no-new-room", "only moderators can create rooms");
  await page.goto(`${invitation}#room=attic`);
  await ann.untilText("#connection", /turned you away.*attic/);
  await page.click("#to-main-room");
  await untilInRoom(ann, "main");

  await ann.askHost("login sesame");
  await page.locator("[name=new-room]:enabled").waitFor();
  const { link, name } = await createRoom(ann);
  assert.equal(link, `${invitation}#room=${name}`);
  await ann.untilText("#room-terms", "includes this server's invite");
  await page.fill("#publish-name", "shared");
  await page.keyboard.press("Enter");
  await ann.untilText("#rooms-tab .answers .answer", "shared");
  await page.click('#rooms [data-key="main"] button');
  await untilInRoom(ann, "main");
  await page.click("[data-tab=maps]");
  await ann.untilText("#saved-maps", "shared");
  await ann.close();
});

test("on static hosting a room's link plays offline, and nothing is said of rooms", async () => {
  const ann = await openPage(browser, `${await startStaticSite()}#room=attic`, IN_MENU);
  await ann.untilText("#status", "Offline");
  for (const part of ["#room", "[data-tab=rooms]", "[data-tab=players]", "#connection"]) {
    assert.equal(await ann.page.isVisible(part), false, part);
  }
  await ann.close();
});
