// A newcomer's evening: the lesson, a ghost, a crash of the server, and a link for a friend.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { joinGame, launchBrowser, openPage } from "../../support/browser.js";
import { runLesson } from "../../support/racer.js";
import { startServer } from "../../support/server.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";

/** The lesson is slow to draw in software. */
const SMALL = { deviceScaleFactor: 0.2 };
let browser;

before(async () => (browser = await launchBrowser(LAN_FLAGS)));
after(() => browser.close());

test("a player beats their ghost, and the record outlives the server and travels as a link", async (t) => {
  const first = await startServer({ args: ["--map", "lesson"] });
  const player = await joinGame(browser, first.url, "Ann", SMALL);
  const { page } = player;
  const slow = await runLesson(player, 6000);
  await player.untilText("#finish", "Your new best");
  await player.untilText("#finish", "medal");

  const [best] = await Promise.all([
    runLesson(player),
    player.until(({ ghosts }) => ghosts.length === 1),
    player.untilText("#run-news .ahead", "−"),
  ]);
  assert.ok(best < slow, `${best} against ${slow}`);
  await player.untilText("#finish .ahead", "−");
  await player.untilText("#finish", "Your new best");
  await first.stop("SIGKILL");

  await player.untilText("#connection", "Reconnecting");
  const server = await startServer({ folder: first.folder, port: first.port });
  t.after(() => server.stop());
  await page.reload();
  await player.untilText("#records .mine", best);
  await page.click("#records button:text('Link')");
  const link = await page.inputValue("#link-whole");
  await player.close();

  const friend = await openPage(browser, (await startStaticSite()) + new URL(link).hash, SMALL);
  await friend.untilText("#viewer-run-proof", `Ann: ${best}, verified`);
  await friend.page.keyboard.press("End");
  await friend.untilText("#viewer-run-clock.finished", best);
  await friend.page.click("#viewer-race");
  await friend.until(({ map }) => map === "lesson");
  await friend.page.locator("#rivals").filter({ hasText: best }).waitFor({ state: "attached" });
  await friend.close();
});

test("a new visitor is offered the lesson, which leaves the server's map alone", async (t) => {
  const server = await startServer({ args: ["--bots", "0"] });
  t.after(() => server.stop());
  const player = await openPage(browser, server.url, SMALL);
  await player.page.click("#lesson");
  await player.until(({ map }) => map === "lesson");
  await player.untilScreen("game");
  assert.doesNotMatch(await player.page.textContent("#notices"), /loaded|Fetching/);
  assert.match(await player.page.textContent("#chat-log"), /You have left the room main/);
  await player.pause();
  await player.untilText("#status", "Offline");
  await player.untilText("#room", "You left main");
  const questions = [];
  player.page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    return dialog.accept();
  });
  await player.page.click("#go-online");
  assert.deepEqual(questions, [], "a course leaves no recording to ask about");
  await player.until(({ map }) => map === "default");

  await player.page.evaluate(() => localStorage.setItem("qek.can-rocket-jump", "yes"));
  await player.page.reload();
  await player.untilText("#status", "Online");
  assert.ok(await player.page.isHidden("#lesson"));
  await player.close();
});
