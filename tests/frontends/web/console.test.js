// The console in the real page, on a server with a password.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";

const PASSWORD = "open; sesame";
let browser, server, player, keyboard;

const typed = () => player.page.inputValue("#console-text");
const logged = () => player.page.textContent("#console-log");

async function run(line, answer) {
  await keyboard.insertText(line);
  await keyboard.press("Enter");
  await player.untilText("#console-log li:not(.echo)", answer);
}

async function pressFor(key, screen) {
  await keyboard.press(key);
  await player.untilScreen(screen);
}

before(async () => {
  [browser, server] = await Promise.all([
    launchBrowser(),
    startYard({ env: { QEK_ADMIN_PASSWORD: PASSWORD } }),
  ]);
  player = await joinGame(browser, server.url, "Ann", { fps: 10 });
  keyboard = player.page.keyboard;
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

test("the editor is refused until login, whose password is shown and kept nowhere", async () => {
  await keyboard.press("KeyE");
  await player.untilText("#notices", "may not edit");
  await pressFor("Backquote", "console");
  assert.equal(await typed(), "");
  await run(`login ${PASSWORD}`, /admin$/);
  await keyboard.press("ArrowUp");
  assert.equal(await typed(), "login ");
  await keyboard.press("ArrowDown");
  const stored = await player.page.evaluate(() => JSON.stringify(localStorage));
  assert.doesNotMatch((await logged()) + stored + server.log(), /sesame/);
});

test("typing moves nobody, Tab completes, and any character stays text", async () => {
  const { me } = await player.state();
  await keyboard.type("sa");
  await keyboard.press("Tab");
  assert.equal(await player.page.textContent("#console-choices"), "save  say");
  await keyboard.type("y");
  await keyboard.press("Tab");
  await keyboard.type("`wasd e` <b>ё漢</b>");
  await keyboard.press("Enter");
  await player.untilText("#console-log .chat", "`wasd e` <b>ё漢</b>");
  assert.deepEqual((await player.state()).me, me);
});

test("pasted lines become commands, and the log scrolls back and clears", async () => {
  await player.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "fov 100\r\nhelp\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  assert.equal(await typed(), "fov 100; help");
  await keyboard.press("Enter");
  const scrolled = () => player.page.$eval("#console-log", (log) => log.scrollTop);
  const atEnd = await scrolled();
  await keyboard.press("PageUp");
  assert.ok((await scrolled()) < atEnd);
  await run("clear; fov", "fov 100");
  assert.equal(await logged(), "fov 100");
});

test("it opens a second way, works while dead, and closes with the pointer lock", async () => {
  await run("rule respawn_delay 60; hp 0", "health 0");
  await pressFor("Backquote", "game");
  await player.until((state) => !state.me);
  await pressFor("Slash", "console");
  await run("players", "dead");
  await keyboard.type("left unfinished");
  await player.pause();
  await player.page.click("#open-console");
  await run('name Änne; bind g "mat 3; fov 110"', "you are 'Änne'");
  await pressFor("Escape", "menu");
});

test("name, binds and settings survive a reload", async () => {
  await player.page.reload();
  await player.play();
  const { me, fov } = await player.state();
  assert.deepEqual([me.name, fov], ["Änne", 100]);
  await keyboard.press("KeyG");
  await player.until((state) => state.fov === 110);
  await player.close();
});
