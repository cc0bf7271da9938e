import assert from "node:assert/strict";
import { test } from "node:test";
import { startYard } from "../../support/arena.js";
import { launchBrowser, openPage } from "../../support/browser.js";

// Runs in the page. By the times that it reports, a frame takes as long as it has pixels.
function actAsSlowDevice() {
  const request = requestAnimationFrame;
  let nowMs = 0;
  window.requestAnimationFrame = (draw) =>
    request(() => {
      const { width } = document.getElementById("view");
      draw((nowMs += Math.max(1000 / 60, 50 * (width / 160) ** 2)));
    });
}

test("a slow device gets fewer pixels, unless its player chooses otherwise", async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startYard()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const options = { fps: 0, deviceScaleFactor: 0.25, beforeLoad: actAsSlowDevice };
  const player = await openPage(browser, server.url, options);
  const { page } = player;
  const untilWidth = (width) => page.locator(`#view[width="${width}"]`).waitFor();
  await untilWidth(88);
  await page.click("[data-tab=settings]");
  await page.selectOption("#quality", "high");
  await untilWidth(160);
  await page.selectOption("#quality", "low");
  await page.reload();
  await untilWidth(72);
  assert.equal(await page.inputValue("#quality"), "low");
  await player.close();
});
