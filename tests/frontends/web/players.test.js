import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { EDIT } from "../../support/base_client.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { EditorClient, request } from "../../support/editor_client.js";
import { until } from "../../support/server.js";
import { LAN_FLAGS } from "../../support/static_site.js";

const HTML_NAME = "<img src=x>Bob";
/** Too long for a close reason, and a command if anything took it for one. */
const REASON = `2h <b>of spam</b>; say "oops" ${"and more ".repeat(9)}the end`;

let browser;
before(async () => (browser = await launchBrowser(LAN_FLAGS)));
after(() => browser.close());

async function startLocked(t) {
  const server = await startYard({ env: { QEK_ADMIN_PASSWORD: "sesame" } });
  t.after(() => server.stop());
  return server;
}

/** Opens the Players tab. */
async function arrive(url, name, fps = 5) {
  const player = await openPage(browser, url, { fps });
  await player.page.fill("#name", name);
  await player.page.click("[data-tab=players]");
  await player.untilText("#people li:has(.badge:text-is('you'))", name);
  return player;
}

const rowOf = ({ page }, name) => page.locator("#people li").filter({ hasText: name });

/** Clicks a button of the Players tab, and waits for the host's answer. */
async function act(player, name, answer) {
  await player.page.click(`#players-tab [name=${name}]:visible`);
  await player.untilText("#players-tab > .answers", answer);
}

test("an admin mutes, bans and appoints from the Players tab, and each player sees why", async (t) => {
  const server = await startLocked(t);
  const [ann, bob] = await Promise.all([arrive(server.url, "Ann"), arrive(server.url, HTML_NAME)]);
  const { page } = ann;
  await rowOf(bob, "Ann").locator("[name=ignore]").click();
  await rowOf(bob, "Ann").locator("[name=ignore][aria-pressed=true]").waitFor();
  await ann.askHost("login sesame");
  await rowOf(bob, "Ann").locator("[name=open]").click();
  await bob.untilText("#person", "owner");
  assert.equal(await bob.page.isVisible("[name=mute]"), false);
  assert.equal(await bob.page.isVisible("[name=sanctions]"), false);

  // By keyboard, which the list's refreshing must not take away.
  await rowOf(ann, HTML_NAME).locator("[name=open]").press("Enter");
  await page.fill("#reason", REASON);
  await page.click("[name='1d']");
  await act(ann, "mute", `for 1 day: ${REASON}`);
  await bob.untilText("#own-sanctions", `muted for 1 day: ${REASON}`);
  await act(ann, "lift", "unmuted");
  await bob.page.locator("#own-sanctions p").waitFor({ state: "detached" });

  await act(ann, "builder", "is a builder now");
  await bob.play();
  await bob.teleport([200, 16, 200]);
  await bob.page.keyboard.press("KeyE");
  await bob.until((state) => state.editing);
  await act(ann, "revoke", "may no longer edit");
  await bob.until((state) => !state.editing);
  await bob.page.keyboard.press("KeyE");
  await bob.untilText("#notices .error", REASON);

  await act(ann, "ban", "they share your address");
  await bob.untilText("#connection", `banned from this server for 1 day: ${REASON}`);
  await page.click("[name=back]");
  await ann.untilText("#people", /Away.*<img src=x>Bob.*banned/);
  await page.click("[name=sanctions]");
  const ban = page.locator("#sanctions li").filter({ hasText: "banned" });
  await ann.untilText("#sanctions", new RegExp(`banned${REASON}.*1 day left.*by Ann`));
  await ban.locator("[name=lift]").click();
  await ban.waitFor({ state: "detached" });
  await bob.page.click("#retry");
  await bob.untilText("#status", "Online");

  await page.click("nav [name=audit]");
  await ann.untilText("#audit li", new RegExp(`banned.*${HTML_NAME}.*${REASON}`));
  await ann.untilText("#audit li", "logged in");
  await page.click("[name=list]");
  await rowOf(ann, HTML_NAME).locator("[name=open]").click();
  await page.click("#person [name=audit]");
  await ann.untilText("#audit li", "unbanned");
  assert.doesNotMatch(await page.textContent("#audit"), /logged in/);

  for (const player of [ann, bob]) {
    assert.equal(await player.page.locator("img[src=x], b:text-is('of spam'), li.chat").count(), 0);
    await player.close();
  }
});

test("two mutes of one person have one button, which says that it lifts both", async (t) => {
  const server = await startYard({ args: ["--open-rooms"], env: { QEK_ADMIN_PASSWORD: "sesame" } });
  t.after(() => server.stop());
  const den = `${server.wsUrl}?room=den&map=yard`;
  const cleo = await EditorClient.join(den, "Cleo's token", "Cleo");
  const vic = await EditorClient.join(den, "Vic's token", "Vic");
  await cleo.ask("mute Vic 10m", /muted/);
  const ann = await arrive(`${server.url}#room=den`, "Ann");
  for (const line of ["login sesame", "mute Vic 7d"]) await ann.askHost(line);
  await ann.page.click("[name=sanctions]");
  await ann.untilText("#sanctions li", /in every room.*in den.*Lift all 2/);
  await act(ann, "lift", "unmuted");
  for (const client of [cleo, vic]) client.socket.close();
  await ann.close();
});

test("players vote on a map by key, and call a vote to kick", async (t) => {
  const server = await startLocked(t);
  const [ann, bob] = await Promise.all([arrive(server.url, "Ann"), arrive(server.url, HTML_NAME)]);
  await bob.page.click("[data-tab=maps]");
  await bob.page.click("#maps-tab .map-vote button");
  await bob.page.click('.map-card[value="default"]');
  await ann.untilText("#vote", /<img src=x>Bob.*load default.*1 of 2/);
  assert.equal(await bob.page.isVisible("#vote button"), false);
  await ann.page.keyboard.press("F1");
  await ann.until((state) => state.map === "default");
  await ann.page.locator("#vote").waitFor({ state: "hidden" });

  const cat = await EditorClient.join(server.wsUrl, "cat's token", "Cat");
  await rowOf(ann, "Cat").locator("[name=open]").click();
  await act(ann, "vote", "you called a vote");
  await bob.page.click("#vote [name=yes]");
  await until(() => cat.isClosed);
  await Promise.all([ann.close(), bob.close()]);
});

test("an admin sees who built a cube, and rolls it back", async (t) => {
  const server = await startYard();
  t.after(() => server.stop());
  const ann = await arrive(server.url, "Ann", 20);
  const { page } = ann;
  const { world } = await ann.play();
  await ann.teleport([400, 16, 500]);
  await page.keyboard.press("KeyE");
  await ann.lookAt([400, 32, 416]);
  const vandal = await EditorClient.join(server.wsUrl, "vandal's token", HTML_NAME);
  assert.equal(await vandal.edit(request.region(EDIT.build, [368, 16, 400], [432, 80, 432])), "");
  await ann.untilText("#blame", /Changed by <img src=x>Bob #\w+, just now/);
  const { world: built } = await ann.until((state) => state.world !== world);
  await ann.lookAt([700, 80, 316]);
  await page.locator("#blame p").waitFor({ state: "detached" });
  vandal.socket.close();

  await ann.pause();
  await rowOf(ann, HTML_NAME).locator("[name=open]").click();
  await page.click("[name=rollback]");
  await ann.until((state) => state.world === world);
  await page.click("[name=unrollback]");
  await ann.until((state) => state.world === built);
  await ann.close();
});

test("where storage is blocked, taking another key keeps the name and settings", async (t) => {
  const beforeLoad = () =>
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") });
  const player = await openPage(browser, (await startLocked(t)).url, { fps: 5, beforeLoad });
  const { page } = player;
  await page.fill("#name", "Ann");
  await page.click("[data-tab=players]");
  await player.call("change_setting", "fov 99");
  await page.click("[name=identity]");
  await page.fill("#pasted-key", "ab".repeat(16));
  await page.keyboard.press("Enter");
  await player.untilText("#former-keys", "Use again");
  assert.deepEqual([await page.inputValue("#name"), await page.inputValue("#fov")], ["Ann", "99"]);
  await player.close();
});

test("a key carries a player to another browser and its tabs, and the old one can be had back", async (t) => {
  const server = await startYard({
    args: ["--allow-origin", "http://lan.test"],
    env: { QEK_ADMIN_PASSWORD: "sesame" },
  });
  t.after(() => server.stop());
  const url = `http://lan.test:${server.port}/`;
  const [ann, away] = await Promise.all([arrive(url, "Ann"), arrive(url, "Guest")]);
  const ownRow = "#people li:has(.badge:text-is('you'))";
  const [annHandle, guestHandle] = await Promise.all(
    [ann, away].map(({ page }) => page.getAttribute(ownRow, "data-key")),
  );
  await ann.askHost("login sesame");
  await ann.page.click("[name=identity]");
  const token = await ann.page.evaluate(() => localStorage.getItem("qek.token"));
  assert.ok(!(await ann.page.content()).includes(token.slice(0, 8)));
  assert.equal(await ann.page.locator("#own-key").count(), 0);
  await ann.page.click("[name=show-key]");
  await ann.page.click("#own-key + button");
  await ann.untilText("#own-key + button", "Copied");
  await ann.page.press("#pasted-key", "Control+v");
  const shown = await ann.page.inputValue("#pasted-key");
  assert.equal(shown.replaceAll(" ", ""), token);
  await ann.close();

  const { page } = away;
  const tab = await away.openTab();
  await tab.page.click("[data-tab=players]");
  await page.bringToFront();
  await page.click("[name=identity]");
  await page.fill("#pasted-key", shown.slice(0, -2));
  await page.keyboard.press("Enter");
  await away.untilText("#key-outcome", "has 32 characters, and that has 30");
  await page.fill("#pasted-key", "");
  await page.keyboard.insertText(` "${shown.toUpperCase().replace(" ", "\r\n")}"\u00a0\n`);
  await page.keyboard.press("Enter");
  await page.locator("[name=sanctions]").waitFor();
  await tab.untilText(`${ownRow}[data-key="${annHandle}"]`, "owner");

  await away.untilText("#former-keys", guestHandle);
  await page.click("[name=use-again]");
  await away.untilText("#former-keys", annHandle);
  await tab.page.locator(`${ownRow}[data-key="${guestHandle}"]`).waitFor();
  assert.deepEqual(tab.errors, []);
  await away.close();
});
