// The folder that `make site` writes, on a plain file server.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { YARD_SCRIPT } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { buildFolder, scratchFolder, until } from "../../support/server.js";
import { verifyBothWays } from "../../support/verify.js";

const PREFIX = "/games/qek/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".avif": "image/avif",
  ".lzma": "application/octet-stream",
};

function serveSite(request, response) {
  const name = request.url.slice(PREFIX.length) || "index.html";
  const file = path.join(buildFolder, "site", path.basename(name));
  if (!request.url.startsWith(PREFIX) || !fs.existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] }).end(fs.readFileSync(file));
}

// Runs in the page. Lists the kept maps, after overwriting one with nonsense if it is named.
async function keptMaps(nameToDamage) {
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open("qek"));
  const transaction = database.transaction("maps", "readwrite");
  const store = transaction.objectStore("maps");
  if (nameToDamage) store.put(new TextEncoder().encode("CMAP and no more"), nameToDamage);
  const names = await result(store.getAllKeys());
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  return names;
}

test("on static hosting the host runs inside the page", async (t) => {
  const site = http.createServer(serveSite).listen(0, "127.0.0.1");
  await once(site, "listening");
  // A name that is not localhost makes the page an insecure context, like plain http on a LAN.
  const browser = await launchBrowser(["--host-resolver-rules=MAP lan.test 127.0.0.1"]);
  t.after(() => browser.close().finally(() => site.close()));
  const player = await openPage(browser, `http://lan.test:${site.address().port}${PREFIX}`);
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

  await t.test("a damaged map is reported and set aside, and the game still starts", async () => {
    await page.evaluate(keptMaps, "yard");
    await page.reload();
    await player.untilText("#notices .error", "'yard' is damaged");
    await player.until((state) => state.map === "default");
    assert.match((await page.evaluate(keptMaps)).join(), /^yard damaged \d+$/);
  });

  await player.close();
});
