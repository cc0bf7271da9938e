// The static site on https: on a home screen, with no network, and after an update.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startNginx } from "../../support/nginx.js";
import { buildFolder, scratchFolder, until } from "../../support/server.js";
import { serveFolder } from "../../support/static_site.js";

let browser;
before(async () => (browser = await launchBrowser(["--ignore-certificate-errors"])));
after(() => browser.close());

const sha256 = (file) => createHash("sha256").update(fs.readFileSync(file)).digest("hex");

/** Makes the folder another build, whose page sets `window.build`. */
function update(folder, build) {
  const [main, worker] = ["main.js", "service_worker.js"].map((name) => path.join(folder, name));
  const oldDigest = sha256(main);
  fs.appendFileSync(main, `;window.build=${build};`);
  const script = fs.readFileSync(worker, "utf8").replace(oldDigest, sha256(main));
  fs.writeFileSync(worker, script.replace(/build:"\w+"/, `build:"${build}"`));
}

// Runs in the page.
function watchRegistration() {
  if (!navigator.serviceWorker) return; // about:blank
  const { register } = ServiceWorkerContainer.prototype;
  ServiceWorkerContainer.prototype.register = function (url) {
    window.couldPlayFirst = document.querySelector("#play:enabled") !== null;
    return register.call(this, url);
  };
}

test("the site can be installed, plays with no network, and is never stale with one", async (t) => {
  const folder = scratchFolder();
  fs.cpSync(path.join(buildFolder, "site"), folder, { recursive: true });
  update(folder, 1);
  // As a careless host would have it.
  const headers = { "cache-control": "max-age=86400" };
  const nginx = await startNginx(await serveFolder(folder, { headers }));
  t.after(() => nginx.stop());
  const player = await openPage(browser, nginx.url, { fps: 5, beforeLoad: watchRegistration });
  const { page } = player;
  const untilKept = (build) =>
    until(() =>
      page.evaluate(async (name) => {
        const { active, installing } = (await navigator.serviceWorker.getRegistration()) ?? {};
        return active?.state === "activated" && !installing && `${await caches.keys()}` === name;
      }, `qek /qek/ ${build}`),
    );
  const buildAt = async (url) => {
    await page.goto("about:blank");
    await page.goto(url);
    await page.locator("#play:enabled").waitFor();
    return page.evaluate(() => window.build);
  };
  await untilKept(1);
  assert.ok(await page.evaluate(() => window.couldPlayFirst), "the copy competed with the game");
  const devTools = await page.context().newCDPSession(page);
  const { errors, data } = await devTools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  // Chromium will not install a page that lacks any of these.
  assert.ok(["name", "start_url", "display", "icons"].every((key) => JSON.parse(data)[key]));
  for (const { src, sizes } of JSON.parse(data).icons) {
    const png = fs.readFileSync(path.join(folder, src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }

  update(folder, 2);
  assert.equal(await buildAt(nginx.url), 2);
  await untilKept(2);

  // An upload that is half done is not kept.
  update(folder, 3);
  fs.appendFileSync(path.join(folder, "people.js"), ";");
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
  });
  assert.equal(outcome, "redundant");

  await nginx.stop();
  assert.equal(await buildAt(`${nginx.url}?from=home#map=lesson`), 2);
  await player.play();
  await player.until((state) => state.me && state.map === "lesson");
  await player.close();
});
