// What "Upgrading from release 1", in docs/hosting.md, tells a host to expect.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ConsoleClient } from "../server/e2e/fixtures.js";
import { scratchFolder, startServer } from "../support/server.js";
import { release1Qek } from "./release1.js";

const settings = { args: ["--private"], env: { QEK_ADMIN_PASSWORD: "secret" } };

async function logIn(server) {
  const admin = await ConsoleClient.connect(server.wsUrl, { name: "Ann", token: "ann" });
  await admin.run("login secret", /logged in/);
  return admin;
}

test("a club upgrades, and goes back with a map that it has made since", async () => {
  const old = await startServer({ ...settings, program: release1Qek });
  let admin = await logIn(old);
  await admin.run("save lesson", /saved/);
  await admin.run("rule gravity 500", /set gravity/);
  assert.equal(await old.stop(), 0);
  const copy = scratchFolder();
  fs.cpSync(old.folder, copy, { recursive: true });

  const server = await startServer({ ...settings, folder: old.folder });
  assert.equal(new URL(server.url).search, new URL(old.url).search);
  admin = await logIn(server);
  assert.match(await admin.run("rollback Ann", /edit/), /took out 1 edit/);
  await admin.run("load lesson", /loaded/);
  assert.match(await admin.run("title", /the map/), /no title/, "the saved map hides the course");
  assert.match(await admin.run("restore lesson", /restore/), /'lesson-bak1'/);
  assert.match(await admin.run("title", /is called|no title/), /First lesson/);
  assert.equal(await server.stop(), 0);

  const newer = (extension) => path.join(copy, "maps", `newer${extension}`);
  for (const extension of [".cmap", ".cfg"]) {
    fs.copyFileSync(path.join(server.maps, `lesson${extension}`), newer(extension));
  }
  const back = await startServer({ ...settings, program: release1Qek, folder: copy });
  admin = await logIn(back);
  assert.match(await admin.run("rule gravity", /gravity/), /gravity 500/);
  assert.match(await admin.run("load newer", /newer/), /newer\.cfg: line \d+/);
  const known = /^(spawn|bots|rule (?!pvp|scale|\w+_time )).*\n/gm;
  fs.writeFileSync(newer(".cfg"), fs.readFileSync(newer(".cfg"), "utf8").match(known).join(""));
  assert.match(await admin.run("load newer", /newer/), /^loaded/);
  assert.equal(await back.stop(), 0);
});
