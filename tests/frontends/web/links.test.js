// Links that hold a run or a map.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { pack, unpack } from "../../../frontends/web/page/links/packing.js";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { noiseMap } from "../../support/noise.js";
import { runLane } from "../../support/racer.js";
import { until } from "../../support/server.js";
import { LAN_FLAGS, keptMaps, startStaticSite } from "../../support/static_site.js";

let browser;
let site;

before(
  async () => ([browser, site] = await Promise.all([launchBrowser(LAN_FLAGS), startStaticSite()])),
);
after(() => browser.close());

const follow = ({ page }, hash) => page.evaluate((to) => (location.hash = to), hash);

async function copyMapLink({ page }) {
  await page.click('[data-tab="match"]');
  await page.click("#copy-map-link");
  const link = await page.inputValue("#link-whole");
  await page.click("#link-dialog button:text('Close')");
  return new URL(link).hash;
}

test("a link's text is whole or refused, and bounded either way", async () => {
  const bytes = new Uint8Array(randomBytes(100));
  const text = await pack(bytes);
  assert.deepEqual(await unpack(`${text}).`), bytes);
  for (let size = 0; size < text.length; size++) {
    await assert.rejects(unpack(text.slice(0, size)), /cut short/, `${size}`);
  }
  assert.equal(await pack(new Uint8Array(randomBytes(50_000))), undefined);
  assert.equal(await pack(new Uint8Array(3 << 20)), undefined);
  await assert.rejects(unpack("A".repeat(60_001)), /longer than 60,000/);
  const bomb = `${deflateSync(Buffer.alloc(40 << 20)).toString("base64url")}z`;
  await assert.rejects(unpack(bomb), /more than 2 MiB/);
});

test("a run on a map of one's own opens anywhere, and its short link on its server", async (t) => {
  const server = await startYard({ script: LANE_SCRIPT, args: ["--private"] });
  t.after(() => server.stop());
  const ann = await joinGame(browser, `${server.url}#room=club&map=yard`, "Ann");
  const time = await runLane(ann);
  await ann.pause();
  await ann.page.click("#records button:text('Link')");
  await ann.untilText("#link-dialog", "includes this server's invite");
  const [whole, short] = await Promise.all(
    ["#link-whole", "#link-short"].map((id) => ann.page.inputValue(id)),
  );
  for (const link of [whole, short]) assert.match(link, /#room=club&r/);
  await ann.close();

  const bob = await openPage(browser, short);
  await bob.untilText("#viewer-run-proof", `Ann: ${time}, verified`);
  await bob.page.click("#viewer-race");
  await bob.untilScreen("game");
  assert.match(await bob.page.textContent("#status"), /^Online/);
  assert.equal(await bob.page.textContent("#room-name"), "club");
  await follow(bob, new URL(whole).hash.replace("club", "gone"));
  await bob.untilScreen("viewer");
  await until(async () => (await bob.page.textContent("#room-name")) === "main");
  await bob.close();

  const cy = await openPage(browser, site + new URL(whole).hash.slice(0, -9));
  await cy.untilText("#link-dialog", "cut short");
  await follow(cy, new URL(short).hash);
  await cy.untilText("#link-dialog", "no server here");
  await cy.page.click("#link-dialog button:text('Close')");
  await follow(cy, new URL(whole).hash);
  await cy.untilText("#viewer-run-proof", `Ann: ${time}, verified`);
  await cy.page.click("#viewer-race");
  await cy.untilScreen("game");
  await Promise.all([runLane(cy, 700), cy.until(({ ghosts }) => ghosts.length === 1)]);
  await cy.untilText("#finish .behind", "+");
  await cy.close();
});

test("a map's link never replaces a kept map, and a map too large for one is offered as a file", async () => {
  const player = await openPage(browser, `${site}#map=sprint`);
  const { page } = player;
  await player.until(({ map }) => map === "sprint");
  assert.equal(await copyMapLink(player), "#map=sprint");
  await follow(player, "#map=nowhere");
  await player.untilText("#link-dialog", "nowhere");
  await page.click("#link-dialog button:text('Close')");

  const worldOf = async (content, name = "tower.edits") => {
    const before = await player.state();
    await player.dropFile(name, content);
    return (await player.until(({ map, world }) => map === "tower" && world !== before.world))
      .world;
  };
  const linked = await worldOf("build 96 16 96  128 200 128");
  const hash = await copyMapLink(player);
  assert.match(hash, /^#mapdata=/);
  const kept = await worldOf("build 96 16 96  128 400 128");
  await follow(player, hash);
  await player.until(({ map, world }) => /^tower-[0-9a-f]{4}$/.test(map) && world === linked);
  await player.askHost("load tower");
  await player.until(({ world }) => world === kept);
  assert.ok(!(await page.evaluate(keptMaps)).some((name) => /^tower-[0-9a-f]{4}$/.test(name)));

  await worldOf(noiseMap([192, 96, 128]), "tower.cmap");
  await page.click("#copy-map-link");
  await player.untilText("#link-dialog", "too large for a link");
  assert.equal((await player.download(() => page.click("#link-file"))).name, "tower.qekmap");
  await player.close();
});

test("a linked map keeps its edits through a reload, and its link keeps its medals", async (t) => {
  const server = await startYard();
  t.after(() => server.stop());
  const options = { fps: 5, deviceScaleFactor: 0.2 };
  const ann = await openPage(browser, `${server.url}#map=lesson`, options);
  await ann.until(({ map }) => map === "lesson");
  await ann.askHost("rule gold_time 1");
  await ann.page.waitForURL(`${server.url}?offline`);
  await until(async () => (await ann.page.evaluate(keptMaps)).includes("lesson"));
  await ann.page.reload();
  await ann.untilText("#medal-times", "0:01.000");
  await ann.until(({ map }) => map === "lesson");

  const hash = await copyMapLink(ann);
  await ann.askHost("restore lesson");
  await until(async () => !(await ann.page.textContent("#medal-times")).includes("0:01.000"));
  await follow(ann, hash);
  await until(async () => (await ann.page.textContent("#medal-times")).includes("0:01.000"));
  await ann.close();
});
