import assert from "node:assert/strict";
import { test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { startNginx } from "../../support/nginx.js";

test("the page plays a private game through nginx, with TLS, under a sub-path", async (t) => {
  const server = await startYard({ args: ["--trusted-proxy", "127.0.0.1", "--private"] });
  t.after(() => server.stop());
  const nginx = await startNginx(server.port);
  t.after(() => nginx.stop());
  const browser = await launchBrowser();
  t.after(() => browser.close());

  const link = nginx.url + new URL(server.url).search;
  const guest = await joinGame(browser, link, "guest", { ignoreHTTPSErrors: true });
  await guest.teleport([200, 16, 200]);
  assert.equal((await server.metrics()).qek_players, 1);

  // The cookie now stands in for the link.
  await guest.page.goto(nginx.url);
  await guest.play();
  assert.equal(await guest.page.evaluate(async () => (await fetch("recordings")).status), 200);
  await guest.close();
});
