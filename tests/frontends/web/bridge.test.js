import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildFolder, scratchFolder, sourceFolder } from "../../support/server.js";

const page = path.join(sourceFolder, "frontends/web/page");

test("the bridge's types are those that the C++ declares", () => {
  const printer = path.join(buildFolder, "qek-bridge-types.cjs");
  assert.equal(
    fs.readFileSync(path.join(page, "bridge/types.d.ts"), "utf8"),
    execFileSync(process.execPath, [printer], { encoding: "utf8" }),
    "run: cmake --build build/wasm --target update-bridge-types",
  );
});

test("tsc refuses a wrong call, argument, topic or field", () => {
  const right = ['core.call("key_down", "KeyW");', 'core.on("notice", (notice) => notice.text);'];
  const wrong = [
    'core.call("key_dwon", "KeyW");',
    'core.call("key_down", 5);',
    'core.call("key_down");',
    'core.call("screen_opened", "lobby");',
    'core.on("notise", () => {});',
    'core.on("notice", (notice) => notice.txet);',
    'core.borrow("notice", () => {});',
  ];
  const lines = [`import * as core from "${page}/core.js";`, ...right, ...wrong];
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, "uses.mjs"), lines.join("\n"));
  const config = {
    extends: path.join(sourceFolder, "tsconfig.json"),
    compilerOptions: { types: [] },
    include: ["uses.mjs"],
  };
  fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify(config));

  const tsc = path.join(sourceFolder, "node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, { cwd: folder, encoding: "utf8" });
  const refused = [...stdout.matchAll(/^uses\.mjs\((\d+),/gm)].map(([, line]) => lines[line - 1]);
  assert.deepEqual(refused, wrong, stdout);
});
