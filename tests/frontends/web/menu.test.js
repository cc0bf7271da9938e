import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { runQek, sourceFolder } from "../../support/server.js";

describe("the menu", () => {
  let server, browser, player, page;
  const openTab = (name) => page.click(`[data-tab=${name}]`);
  before(async () => {
    [server, browser] = await Promise.all([startYard(), launchBrowser()]);
    player = await openPage(browser, server.url);
    page = player.page;
  });
  afterEach(() => assert.deepEqual(player.errors, []));
  after(() => Promise.all([server.stop(), browser.close()]));

  test("a visitor watches the bots, and is not in the arena before clicking Play", async () => {
    await player.untilText("#status", "Online · 1 player");
    await openTab("match");
    await page.click("#add-bot");
    await page.click("#add-bot");
    await player.untilText("#status", "2 bots");
    const { me, players } = await player.until((state) => state.rockets > 0);
    assert.equal(me, undefined);
    assert.ok(players.length <= 2);
  });

  test("the Match tab sets the bots and the limits", async () => {
    for (const choice of ["hard", "20", "5:00"]) {
      await page.click(`#match-tab button:text-is("${choice}")`);
      await player.untilText('#match-tab [aria-pressed="true"]', choice);
    }
    await page.click("#remove-bot");
    await page.click("#remove-bot");
    await player.untilText("#bot-count", "0");
  });

  test("a control is rebound only on purpose, and a swap is announced", async () => {
    const key = (action) => page.locator(`#keys [name=${action}]`);
    const isAtRest = () => page.locator("#keys [aria-pressed]").waitFor({ state: "detached" });
    await openTab("controls");
    await key("jump").dblclick();
    await player.untilText("#keys [name=jump]", "Press a key");
    await page.click("#controls-tab h2");
    await isAtRest();
    await key("jump").press("Enter");
    await player.untilText("#keys [name=jump]", "Press a key");
    await page.keyboard.press("Escape");
    await isAtRest();
    assert.deepEqual(
      [await key("jump").textContent(), await key("fire").textContent()],
      ["Space", "Click"],
    );

    await key("jump").click();
    await page.keyboard.press("KeyC");
    await player.untilText("#notices", "C was in use. Crouch is now on Space.");
    await page.click("#reset-keys");
    await player.untilText("#keys [name=jump]", "Space");
  });

  test("keys are labelled by the keyboard's layout", async () => {
    const beforeLoad = () =>
      (navigator.keyboard.getLayoutMap = async () => new Map([["KeyW", "z"]]));
    const french = await openPage(browser, `${server.url}?offline`, { beforeLoad });
    await french.untilText("#basics", "ZASD move");
    await french.close();
  });

  test("name, settings and controls survive a reload, and work", async () => {
    await page.fill("#name", "Zoë");
    await openTab("settings");
    await page.fill("#fov", "100");
    await page.fill("#sensitivity", "0.004");
    await page.check("#show-netgraph");
    await openTab("controls");
    await page.click("#keys [name=forward]");
    await page.keyboard.press("ArrowUp");
    await player.untilText("#keys [name=forward]", "Up");
    await page.click("#keys [name=crouch]");
    await page.keyboard.press("ControlLeft");
    await player.untilText("#notices .error", "cannot be used for crouch");

    await page.reload();
    const { me, fov, sensitivity } = await player.play();
    assert.deepEqual([me.name, fov, sensitivity], ["Zoë", 100, 0.004]);
    await player.untilText("#netgraph", "corrections");
    await page.keyboard.down("ArrowUp");
    await player.until((state) => state.me.position[2] < me.position[2] - 20);
    await page.keyboard.up("ArrowUp");
  });

  test("F4 downloads the same bytes as qek map stl", async () => {
    const { name, content } = await player.download(() => page.keyboard.press("F4"));
    const args = ["map", "stl", "maps/yard.cmap", "-o", "yard.stl"];
    const { code, stderr } = await runQek(args, { cwd: server.folder });
    assert.equal(code, 0, stderr);
    assert.equal(name, "map.stl");
    assert.deepEqual(content, fs.readFileSync(path.join(server.folder, "yard.stl")));
  });

  test("a dropped map is played, and other files are refused with the reason", async () => {
    await player.dropFile("notes.docx", "hello");
    await player.untilText("#notices .error", "notes.docx is not one of");
    await player.dropFile("broken.edits", "build 0 0 0");
    await player.untilText("#notices", "line 1");
    await player.dropFile("My tower.edits", "build 0 16 0 32 200 32\nbots 0");
    await player.until((state) => state.map === "My_tower");
  });

  test("the map list loads saved and shipped maps", async () => {
    await player.pause();
    await page.click('#saved-maps [value="yard"]');
    await player.until((state) => state.map === "yard");
    await page.click('.map-card[value="duel"]');
    await player.untilText('.map-card[aria-current="true"]', "Duel");
  });

  test("every shipped map has a card with a picture", async () => {
    const pictured = [];
    for (const tab of ["maps", "courses"]) {
      await openTab(tab);
      for (const card of await page.$$(`#${tab}-tab .map-card`)) {
        await card.scrollIntoViewIfNeeded();
        await card.$eval("img", (picture) => picture.decode());
        pictured.push(await card.evaluate(({ value }) => `${value}.edits`));
      }
    }
    const files = fs.readdirSync(path.join(sourceFolder, "maps"));
    assert.deepEqual(pictured.sort(), files.filter((file) => file.endsWith(".edits")).sort());
  });
});
