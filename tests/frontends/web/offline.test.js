// The folder that `make site` writes, on a plain file server.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { YARD_SCRIPT } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { scratchFolder, until } from "../../support/server.js";
import { LAN_FLAGS, keptMaps, startStaticSite } from "../../support/static_site.js";
import { verifyBothWays } from "../../support/verify.js";

test("on static hosting the host runs inside the page", async (t) => {
  const browser = await launchBrowser(LAN_FLAGS);
  t.after(() => browser.close());
  const player = await openPage(browser, await startStaticSite());
  const { page } = player;

  await t.test("it says that it is offline, and has bots", async () => {
    await player.untilText("#status", /^Offline · \d bots?$/);
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await player.play();
    await player.until((state) => state.rockets > 0);
  });

  await t.test("the menu pauses the game", async () => {
    await player.pause();
    await until(async () => {
      const { roundTicks, frames } = await player.state();
      return (await player.until((state) => state.frames > frames + 10)).roundTicks === roundTicks;
    });
  });

  await t.test("the game can be saved as a recording that verifies", async () => {
    await page.click("[data-tab=match]");
    const { name, content } = await player.download(() => page.click("#save-recording"));
    assert.match(name, /\.qekr$/);
    const recording = path.join(scratchFolder(), name);
    fs.writeFileSync(recording, content);
    await verifyBothWays(recording);
  });

  await t.test("an edited map is still there after a reload", async () => {
    await player.dropFile("yard.edits", YARD_SCRIPT);
    const plain = await player.until((state) => state.map === "yard");
    await player.play();
    await page.keyboard.press("KeyE");
    await player.until((state) => state.editing);
    await player.aim(0, -1);
    await page.mouse.down();
    await page.mouse.up();
    await player.until((state) => state.world !== plain.world);
    const { world, roundTicks } = await player.state();
    await player.until((state) => state.roundTicks > roundTicks + 90);
    assert.deepEqual(await page.evaluate(keptMaps), ["yard"]);
    await page.reload();
    await player.until((state) => state.map === "yard" && state.world === world);
  });

  await t.test("an unreadable map is reported and left alone, and keeps its name", async () => {
    await page.evaluate(keptMaps, "yard");
    await page.reload();
    await player.untilText("#notices .error", "'yard' cannot be read");
    await player.until((state) => state.map === "default");
    await player.dropFile("yard.edits", YARD_SCRIPT);
    await player.untilText("#notices .error", "This one is kept as yard-2");
    await until(async () => (await page.evaluate(keptMaps)).join() === "yard,yard-2");
  });

  await t.test("a newer page can upgrade the storage while this one is open", async () => {
    const upgrade = (name) =>
      new Promise((resolve) => {
        const opening = indexedDB.open(name, 2);
        opening.onsuccess = opening.onblocked = ({ type }) => resolve(type);
      });
    for (const name of ["qek", "qek-records"]) {
      assert.equal(await page.evaluate(upgrade, name), "success");
    }
    await player.untilText("#notices .error", "not keeping your maps");
  });

  await player.close();
});
