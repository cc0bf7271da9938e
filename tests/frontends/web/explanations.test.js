// When something is missing or refused, the page says what happened.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { BaseClient, packet } from "../../support/base_client.js";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { startServer, until } from "../../support/server.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

let browser, server;
before(
  async () => ([browser, server] = await Promise.all([launchBrowser(LAN_FLAGS), startYard()])),
);
after(() => Promise.all([browser.close(), server.stop()]));

for (const file of ["main.js", "core.js", "main.css", "qek.wasm.lzma"]) {
  test(`a page whose ${file} is refused says so`, async () => {
    const player = await openPage(browser, "about:blank");
    await player.page.route(`**/${file}`, (route) => route.fulfill({ status: 429 }));
    await player.page.goto(server.url);
    await player.untilText("#splash-text", /did not load|could not start/);
    assert.deepEqual(
      player.errors.filter((error) => error.includes("Security")),
      [],
    );
    await player.page.context().close();
  });
}

test("a tab that outlives its build runs no part of the next, and asks for a reload", async () => {
  const player = await openPage(browser, server.url, { fps: 5 });
  const { page } = player;
  await page.click("[data-tab=controls]");
  await page.locator("#keys .row").first().waitFor();
  await page.route("**/*.js", async (route) => {
    const body = (await (await route.fetch()).text()).replace(/build \w+\n$/, "build 0\n");
    await route.fulfill({ body, contentType: "text/javascript" });
  });
  await page.click("[data-tab=players]");
  await player.untilText("#outdated", "Reload the page");
  await player.dropFile("a.qekr", "");
  await player.untilText("#notices", "viewer could not be fetched (reload the page)");
  await player.dropFile("a.vox", "");
  await player.untilText("#notices", "a.vox: reload the page");
  await page.click("#lesson");
  await player.untilText("#notices", /offline game could not be fetched.*reload the page/);
  await player.close();
});

test("an exception in a frame is announced", async () => {
  const player = await openPage(browser, server.url);
  await player.until((state) => state.frames > 0);
  await player.page.evaluate(() => {
    WebGLRenderingContext.prototype.clear = () => JSON.parse("{");
  });
  await player.untilText("#splash-text", "Qek has crashed");
  await player.page.context().close();
});

test("a refusal is not taken for static hosting", async () => {
  for (const status of [403, 429]) {
    const player = await openPage(
      browser,
      await startStaticSite((response) => response.writeHead(status).end()).then(
        (url) => `${url}?offline`,
      ),
    );
    await player.page.route("**/healthz", (route) => route.fulfill({ status }));
    await player.page.goto(player.page.url().replace("?offline", ""));
    await player.untilText("#connection", `error ${status}`);
    await player.close();
  }
});

test("on S3 the game is offline, and the Replays tab shows no XML", async () => {
  const denied = (response) =>
    response
      .writeHead(403, { "content-type": "application/xml" })
      .end("<Error>AccessDenied</Error>");
  const player = await openPage(browser, await startStaticSite(denied));
  await player.untilText("#status", "Offline");
  await player.page.click("[data-tab=replays]");
  await player.untilText("#replays-note", "There is no server here");
  await player.close();
});

test("without a connection nothing is lost or false, and a revoked invite is named", async (t) => {
  const args = ["--private"];
  let own = await startYard({ args });
  t.after(() => own.stop());
  const player = await joinGame(browser, own.url, "Ann");
  const { page } = player;
  await own.stop();
  await player.untilText("#connection", "No connection");
  await page.keyboard.press("KeyT");
  await page.fill("#chat-text", "is anyone there");
  await page.keyboard.press("Enter");
  await player.untilText("#notices", "was not sent");
  assert.equal(await page.inputValue("#chat-text"), "is anyone there");
  await player.dropFile("tower.edits", "bots 0");
  await player.untilText("#notices", "no connection, so you cannot upload");
  await player.pause();
  await page.click("[data-tab=match]");
  assert.deepEqual(
    [await page.isVisible("#no-match"), await page.isVisible("#bot-count")],
    [true, false],
  );

  fs.rmSync(path.join(own.maps, ".invite"));
  own = await startServer({ args, folder: own.folder, port: own.port });
  await player.untilText("#connection", "Ask its host for the invite link");
  await player.close();
});

test("the menu refuses in its own words, logs in, and finds its way back online", async (t) => {
  const own = await startYard({ env: { QEK_ADMIN_PASSWORD: "open sesame" } });
  t.after(() => own.stop());
  const player = await openPage(browser, own.url);
  const { page } = player;
  await player.untilText("#status", "Online · 1");
  await page.click('.map-card[value="duel"]');
  await player.untilText("#notices", "Only an admin can change the map");
  await page.click("[data-tab=login]");
  await page.fill("#password", "open sesame");
  await page.keyboard.press("Enter");
  await page.locator("[data-tab=login]").waitFor({ state: "hidden" });

  await page.click("[data-tab=match]");
  await page.fill("#frag-limit input", "7");
  await page.keyboard.press("Enter");
  await player.untilText('#frag-limit [aria-pressed="true"]', "7");
  await page.fill("#time-limit input", "0.05");
  await page.keyboard.press("Enter");
  await player.untilText("#scoreboard.round-over", "A draw");
  const other = await BaseClient.join(own.wsUrl);
  other.send(Buffer.from([0x12, 9, ...Buffer.from("say hello")]));
  await player.untilText("#chat-log li", "hello");
  other.send(packet.hello("bye"));
  await other.leave();

  await page.click("#go-offline");
  await player.untilText("#status", "Offline");
  await page.click("#go-online");
  await player.untilText("#status", "Online");
  await player.close();
});

test("the match that is being played can be watched", async () => {
  const player = await joinGame(browser, server.url, "Ann");
  await until(
    async () =>
      (await fetch(`${server.url}recordings/current`)).headers.get("content-length") > 500,
  );
  await player.pause();
  await player.page.click("[data-tab=match]");
  await player.page.click("#watch-match");
  await player.untilText("#viewer-verdict", /^Hashes match$/);
  await player.close();
});

test("text shows its limit, and notices keep clear of the console", async () => {
  const player = await openPage(browser, server.url);
  const { page } = player;
  await page.fill("#name", "Александра Ив");
  await player.untilText("#name-count", "13 of 16");
  assert.equal((await player.play()).me.name, "Александра Ив");
  await page.keyboard.press("KeyT");
  await page.fill("#chat-text", "я".repeat(241));
  await page.keyboard.press("Enter");
  await player.untilText("#chat-count.over", "241 of 240");
  await page.fill("#chat-text", "");
  await page.keyboard.press("Enter");
  await player.untilScreen("game");
  await page.keyboard.press("Slash");
  await player.dropFile("notes.txt", "");
  const notice = await page.locator("#notices li").first().boundingBox();
  const panel = await page.locator("#console").boundingBox();
  assert.ok(notice.y >= panel.y + panel.height);
  await player.close();
});
