// A desync made on purpose, reported from the page, and found in the server's recording.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { runQek } from "../../support/server.js";

async function runInConsole({ page }, line) {
  await page.keyboard.press("Backquote");
  await page.locator("#console-text:focus").fill(line);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Backquote");
}

test("after `speed 400`, diff finds that rule in the report that `desync` saves", async (t) => {
  const [server, browser] = await Promise.all([startYard(), launchBrowser()]);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const ada = await joinGame(browser, server.url, "Ada", { fps: 10 });
  await runInConsole(ada, "speed 400");
  await ada.untilScreen("game");
  const { corrections } = await ada.state();
  await ada.page.keyboard.down("KeyW");
  await ada.until((state) => state.me.velocity[2] < 0 && state.corrections > corrections + 10);
  const { name, content } = await ada.download(() => runInConsole(ada, "desync"));
  await ada.close();
  assert.equal(await server.stop(), 0);

  const report = path.join(server.folder, name);
  fs.writeFileSync(report, content);
  const recording = path.join(server.recordings, fs.readdirSync(server.recordings)[0]);
  const { code, stdout, stderr } = await runQek(["replay", "diff", report, recording]);
  assert.equal(code, 1, stderr);
  assert.match(stdout, /map +rules\.move_speed +400\.0 \(0x43c80000\) +280\.0 \(0x438c0000\)/);
  assert.match(stdout, /player 1 +body\.velocity\.z/);
});
