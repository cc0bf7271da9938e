// Other games' maps, dropped on the page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { smallOgz, smallVox } from "../../support/foreign_maps.js";
import { runQek, scratchFolder, startServer } from "../../support/server.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

/** Drops the file, and checks that the map which the host then has is the one that qek makes. */
async function importBothWays(player, name, content) {
  const cwd = scratchFolder();
  fs.writeFileSync(path.join(cwd, name), content);
  assert.equal((await runQek(["map", "import", name, "-o", "m.qekmap"], { cwd })).code, 0);
  await player.dropFile(name, content);
  await player.until((state) => state.map === path.parse(name).name);
  const download = await player.download(() => player.call("console_run", "download"));
  assert.ok(download.content.equals(fs.readFileSync(path.join(cwd, "m.qekmap"))));
}

test("a dropped map is imported in the page", async (t) => {
  const browser = await launchBrowser(LAN_FLAGS);
  t.after(() => browser.close());

  await t.test("offline, by a program that is fetched only then", async () => {
    const player = await openPage(browser, await startStaticSite());
    await player.until((state) => state.map === "default");
    const fetchesImporter = () =>
      player.page.evaluate(() =>
        performance.getEntriesByType("resource").some(({ name }) => name.includes("importer")),
      );
    assert.equal(await fetchesImporter(), false);

    await player.dropFile("hill.ogz", smallOgz().subarray(0, 60));
    await player.untilText("#notices .error", /hill\.ogz: the file is cut short/);
    assert.equal(await fetchesImporter(), true);
    await importBothWays(player, "hill.ogz", smallOgz("<b>Hill</b> by Ann"));
    await player.untilText("#import", "<b>Hill</b> by Ann");
    const [report, front] = await Promise.all(
      ["#import", "#front"].map((part) => player.page.locator(part).boundingBox()),
    );
    assert.ok(report.x >= front.x + front.width, "the report keeps clear of Play");
    await player.page.click("#import [name=details]");
    await player.untilText("dialog", /2 spawns.*1 map model left out/s);
    await player.close();
  });

  await t.test("online", async () => {
    const server = await startServer();
    t.after(() => server.stop());
    const player = await openPage(browser, server.url);
    await player.until((state) => state.map === "default");
    await importBothWays(player, "pyramid.vox", smallVox());
    await player.close();
  });
});
