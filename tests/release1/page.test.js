// Today's page, in a browser that release 1's page has been used in.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { ConsoleClient, startOnPlain } from "../server/e2e/fixtures.js";
import { joinGame, launchBrowser, openPage } from "../support/browser.js";
import { qek, scratchFolder, until } from "../support/server.js";
import { jsonLines } from "./answers.js";
import { writeStorage } from "./browser_storage.js";
import { CLIENT_LINES } from "./console_lines.js";
import { fixture, output, release1Qek } from "./release1.js";

const { worlds, storage } = JSON.parse(fs.readFileSync(fixture("browser.json"), "utf8"));

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function startServerFor(t, options) {
  const server = await startOnPlain(options);
  t.after(() => server.stop());
  return server;
}

/** Opens the page with what release 1 stored. */
async function comeBack(t, server, query = "") {
  const player = await openPage(browser, `${server.url}healthz`, { fps: 10 });
  t.after(() => player.close());
  await player.page.evaluate(writeStorage, storage);
  await player.page.goto(server.url + query);
  return player;
}

async function openConsole(player) {
  await player.page.keyboard.press("Backquote");
  await player.untilScreen("console");
}

async function type({ page }, line) {
  await page.locator("#console-text:focus").fill(line);
  await page.keyboard.press("Enter");
}

/** The identity under which the server logged the map's last edit. */
async function lastEditor(server) {
  assert.equal(await server.stop(), 0);
  const log = path.join(server.maps, "plain.qekl");
  return jsonLines(await output(qek, "replay", "map", log, "--json")).at(-1).identity;
}

test("its settings are in force", async (t) => {
  const player = await comeBack(t, await startServerFor(t));
  const { page } = player;
  await page.locator("#play:enabled").waitFor();
  const shown = {};
  for (const id of ["name", "fov", "sensitivity", "volume", "sky"]) {
    shown[id] = await page.inputValue(`#${id}`);
  }
  assert.deepEqual(shown, {
    name: "Zoë",
    fov: "101",
    sensitivity: "0.0035",
    volume: "0.25",
    sky: "#ff6600",
  });
  assert.ok(await page.isChecked("#invert-mouse"));

  const { me, fov } = await player.play();
  assert.deepEqual([me.name, fov], ["Zoë", 101]);
  await page.locator("#netgraph").waitFor();
  assert.ok(await page.isHidden("#tip"), "this player has rocket-jumped before");
  await page.keyboard.press("KeyG");
  await player.until((state) => state.me.health === 77);
  await page.keyboard.down("KeyV");
  await player.until((state) => state.me.position[1] > me.position[1] + 10);
});

test("its token gives the identity that it gave on release 1's server", async (t) => {
  const old = await startServerFor(t, { program: release1Qek });
  const client = await ConsoleClient.connect(old.wsUrl, { token: storage.local["qek.token"] });
  await client.run("rule gravity 500", /500/);

  const server = await startServerFor(t);
  const player = await comeBack(t, server);
  await player.play();
  await openConsole(player);
  await type(player, "rule gravity 500");
  await player.untilText("#console-log li:not(.echo)", /500/);
  assert.equal(await lastEditor(server), await lastEditor(old));
});

/** The map that the page has, as a script. */
async function downloadAsScript(player) {
  const { name, content } = await player.download(() => type(player, "download"));
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, content);
  return output(qek, "map", "script", file);
}

test("offline play resumes on its last map, and has its other maps", async (t) => {
  const player = await comeBack(t, await startServerFor(t), "?offline");
  await player.until(({ map, world }) => map === "tower" && world === worlds.tower);
  await player.page.click("#saved-maps [value=unedited]");
  await player.until(({ map, world }) => map === "unedited" && world === worlds.unedited);
  await player.page.click("#saved-maps [value=tower]");
  await player.until(({ world }) => world === worlds.tower);

  await player.play();
  await openConsole(player);
  const whole = await output(qek, "map", "script", fixture("tower.qekmap"));
  assert.equal(await downloadAsScript(player), whole);
});

test("its download and its recording open when they are dropped on the page", async (t) => {
  const player = await comeBack(t, await startServerFor(t));
  await player.page.locator("#play:enabled").waitFor();
  await player.dropFile("tower.qekmap", fs.readFileSync(fixture("tower.qekmap")));
  await player.until(({ map, world }) => map === "tower" && world === worlds.tower);
  await player.dropFile("offline.qekr", fs.readFileSync(fixture("offline.qekr")));
  await player.untilText("#viewer-verdict", "Hashes match");
});

test("its link to a moment in a recording leads there", async (t) => {
  const server = await startServerFor(t);
  fs.mkdirSync(server.recordings, { recursive: true });
  fs.copyFileSync(fixture("desync.qekr"), path.join(server.recordings, "kept.qekr"));
  const player = await comeBack(t, server, "#replay=kept.qekr&tick=77&player=1");
  await player.untilText("#viewer-tick-count", /^tick 77$/);
});

test("each of its client commands does its work", async (t) => {
  const server = await startServerFor(t);
  const player = await joinGame(browser, server.url, "Ann", { fps: 10 });
  t.after(() => player.close());
  await player.until((state) => state.acknowledgedCommands > 10);
  await openConsole(player);
  const answers = player.page.locator("#console-log li:not(.echo)");
  for (const [line, answer] of CLIENT_LINES) {
    const seen = await answers.count();
    await type(player, line);
    if (!answer) {
      await until(async () => (await answers.count()) === 0);
      continue;
    }
    await until(async () => (await answers.count()) > seen);
    assert.match((await answers.allTextContents()).slice(seen).join("\n"), answer);
  }
});
