// Ghosts, practice, watching and the editor's aids, in the real page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LANE_SCRIPT, startYard } from "../../support/arena.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { rocketJump, runLane } from "../../support/racer.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

const SPAWN_Z = 960;
const zOf = ({ me }) => me.position[2];
let browser;

before(async () => (browser = await launchBrowser(LAN_FLAGS)));
after(() => browser.close());

async function joinLane(t) {
  const server = await startYard({ script: LANE_SCRIPT });
  t.after(() => server.stop());
  return { server, player: await joinGame(browser, server.url, "<i>Ann</i>") };
}

async function walkPast(player, z) {
  await player.page.keyboard.down("KeyW");
  await player.until((state) => zOf(state) < z);
  await player.page.keyboard.up("KeyW");
  // After a stall, the host may yet move the player, and the view then glides there.
  const { commands } = await player.until(({ me }) => me.velocity[2] === 0);
  return zOf(await player.until((state) => state.acknowledgedCommands > commands + 60));
}

test("another's record can be watched live, watched again, raced and taken over", async (t) => {
  const { server, player: ann } = await joinLane(t);
  const bob = await openPage(browser, server.url);
  await bob.page.click("#racers button:text('Watch')");
  await bob.untilText("#watching", "<i>Ann</i>");
  const [time] = await Promise.all([runLane(ann, 500), bob.untilText("#watched-keys .held", "W")]);
  await ann.untilText("#finish", "silver medal");
  await bob.untilText("#run-clock", time);
  await bob.untilText("#chat-log", "set the record");
  await ann.close();

  await bob.pause();
  await bob.untilText("#records", `<i>Ann</i>${time}`);
  await bob.page.press("#records button:text('Race')", "Enter");
  await bob.untilText("#rivals", time);
  assert.ok(await bob.page.isVisible("#records [aria-pressed=true]:focus"));
  await bob.play();
  await bob.page.keyboard.press("Space");
  await Promise.all([runLane(bob, 1500), bob.untilText("#tags .name:visible", "<i>Ann</i>")]);
  await bob.untilText("#finish", "place 2");
  await bob.untilText("#finish .behind", "+");

  await bob.pause();
  await bob.page.click("#records tr:first-child button:text('Watch')");
  await bob.untilText("#viewer-rival", "Against");
  await bob.untilText("#viewer-splits tr:last-child:has-text('Finish') .ahead", "−");
  await bob.page.click("#viewer-take-over");
  await bob.untilScreen("game");
  await bob.untilText("#run-unranked", "Not ranked");
  await bob.close();
});

test("a second lap is a record of its own, and is raced on the server after an edit", async (t) => {
  const { player } = await joinLane(t);
  const { page } = player;
  await runLane(player, 1500);
  await page.keyboard.down("KeyS");
  await player.until((state) => zOf(state) > SPAWN_Z);
  await page.keyboard.up("KeyS");
  await page.keyboard.down("KeyW");
  await page.locator('#run[data-phase="running"]').waitFor();
  await player.untilText("#finish:has(.ahead)", "Your new best");
  await page.keyboard.up("KeyW");
  const best = await page.textContent("#finish-time");

  await player.askHost("rule respawn_delay 7");
  await player.pause();
  await page.click("#records button:text('Watch')");
  await player.untilText("#viewer-run-proof", `${best}, verified`);
  await page.click("#viewer-race");
  await player.untilScreen("game");
  assert.match(await page.textContent("#status"), /^Online/);
  await player.close();
});

test("practice saves, rewinds and skips ahead, and a jump is coached", async (t) => {
  const { player } = await joinLane(t);
  const { keyboard } = player.page;
  const saved = await walkPast(player, 900);
  await player.aim(0.5, -0.2);
  await keyboard.press("KeyF");
  await keyboard.press("KeyR");
  await player.until((state) => zOf(state) === SPAWN_Z && state.yaw === 0);
  await keyboard.press("KeyG");
  await player.until((state) => zOf(state) === saved && Math.abs(state.yaw - 0.5) < 0.01);
  await player.untilText("#run-unranked", "Not ranked");

  await keyboard.down("KeyQ");
  await player.until((state) => zOf(state) === SPAWN_Z);
  await keyboard.up("KeyQ");
  await player.page.locator("body:not(.rewinding)").waitFor({ state: "attached" });

  await keyboard.press("Digit2");
  await player.until((state) => zOf(state) === 764);
  await player.aim(0, 0);
  await keyboard.down("KeyW");
  await player.untilText("#finish", "Not ranked: practice");
  await keyboard.up("KeyW");

  await keyboard.press("KeyR");
  await player.until((state) => zOf(state) === SPAWN_Z);
  await player.aim(0, -0.8);
  await rocketJump(player);
  await player.untilText("#jump-report", "46°down");
  assert.equal((await player.state()).unexplainedCorrections, 0);
  await player.pause();
  await player.untilText("#no-records", "No record yet");
  player.page.on("dialog", (dialog) => dialog.accept());
  await player.page.reload();
  await player.page.click("#stages tr:nth-child(2) button");
  await player.until((state) => state.me && zOf(state) === 764);
  await player.pause();
  await player.page.click("#stages tr:nth-child(1) button");
  await player.until((state) => zOf(state) === SPAWN_Z);
  await player.close();
});

test("the editor shows arcs, tries the course from a spot, and checks it", async (t) => {
  const { player } = await joinLane(t);
  const { page } = player;
  await page.keyboard.press("KeyE");
  const editing = await player.until((state) => state.editing);
  await player.lookAt([512, 16, 700]);
  await page.keyboard.press("KeyL");
  await player.untilText("#editor-arcs", /A rocket jump rises \d+, and lands \d+ away/);
  await page.keyboard.press("KeyK");
  await player.until((state) => !state.editing && Math.abs(zOf(state) - 700) < 20);
  await player.untilText("#run-checkpoints", "1 of 1");
  await page.keyboard.press("KeyK");
  await player.until((state) => state.editing && zOf(state) === zOf(editing));

  await page.keyboard.press("Semicolon");
  await player.untilText("#check-banner", "It can be finished in 0:0");
  const { frames } = await player.state();
  await player.until((state) => state.frames > frames + 2);
  await player.pause();
  await page.evaluate(() =>
    [...document.querySelectorAll("#check button")]
      .find((button) => button.textContent === "Stop")
      ?.click(),
  );
  await page.click("#check button:has-text('Set the medals')");
  await page.locator("#medal-times").filter({ hasNotText: "1:40.000" }).waitFor();
  await page.click("#check button:text('Watch the run')");
  await player.untilText("#viewer-run-proof", "verified");
  await page.keyboard.press("Escape");

  await player.askHost("load duel");
  await player.until(({ map }) => map === "duel");
  await player.play();
  if (!(await player.state()).editing) await page.keyboard.press("KeyE");
  await page.keyboard.press("Semicolon");
  await player.untilText("#notices", "The course cannot be checked");
  await player.close();
});

test("a deathmatch with a start is made a race by one button", async (t) => {
  const script = `${LANE_SCRIPT}rule pvp 1\nrule frag_limit 20\nbots 3\n`;
  const server = await startYard({ script });
  t.after(() => server.stop());
  const player = await openPage(browser, server.url, { fps: 5 });
  const { page } = player;
  await player.untilText("#status", "3 bots");
  await page.locator("#race-offer").waitFor();
  assert.equal(await page.locator("#racers").count(), 0);
  await page.click("[name=make-race]");
  await page.locator("#race-offer").waitFor({ state: "hidden" });
  await player.untilText("#status", /1 player$/);
  await page.locator("#frag-limit [aria-pressed=true]:text('none')").waitFor({ state: "attached" });
  await player.close();
});

test("a guest races a saved course offline, and its run is not compared with another's", async (t) => {
  const server = await startYard({ script: LANE_SCRIPT, env: { QEK_ADMIN_PASSWORD: "sesame" } });
  t.after(() => server.stop());
  const player = await joinGame(browser, server.url, "Ann");
  const { page } = player;
  await runLane(player);
  await player.untilText("#finish", "Your new best");
  await player.pause();
  const [{ recording }] = await (await fetch(`${server.url}records/yard`)).json();
  const buffer = Buffer.from(await (await fetch(new URL(recording, server.url))).arrayBuffer());
  for (const line of ["login sesame", "load default"]) await player.askHost(line);
  await player.until(({ map }) => map === "default");
  await player.askHost("logout");
  await page.locator("[data-tab=login]").waitFor();
  await page.click("[data-tab=courses]");
  await page.click("#courses-tab [value=yard]");
  await player.untilText("#status", "Offline");
  await player.until(({ map }) => map === "yard");

  await player.dropFile("far.edits", LANE_SCRIPT.replace("480  576 400 540", "380  576 400 440"));
  await player.until(({ map }) => map === "far");
  await player.play();
  await runLane(player);
  await player.untilText("#finish", "Your new best");
  await player.pause();
  await page.click("[data-tab=race]");
  await page.click("#records button:text('Watch')");
  const choosing = page.waitForEvent("filechooser");
  await page.click("#viewer-run button:text('Compare')");
  await (await choosing).setFiles({ name: "a.qekr", mimeType: "application/octet-stream", buffer });
  await player.untilText("#notices .error", "its run is of another course");
  await player.close();
});

test("offline, the browser keeps the player's best, whatever another tab does", async () => {
  const player = await joinGame(browser, await startStaticSite(), "Ann");
  await player.dropFile("lane.edits", LANE_SCRIPT);
  await player.untilText("#run-checkpoints", "0 of 1");
  await sleep(600); // for the map to be kept
  await player.pause();
  const other = await player.openTab();
  await other.untilText("#no-records", "No record yet");
  await player.page.bringToFront();
  await player.play();
  const best = await runLane(player);
  await player.untilText("#finish", "Your new best");
  await player.page.close();
  await other.play();
  await runLane(other, 1500);
  await other.untilText("#finish", "Your new best");

  const later = await other.openTab();
  await later.untilText("#records", best);
  await later.page.click("#records button:text('Watch')");
  await later.untilText("#viewer-run-proof", `${best}, verified`);

  await later.page.keyboard.press("Escape");
  await later.call("change_setting", "name Annie");
  await later.untilText("#records", "Annie");
  await other.close();
});
