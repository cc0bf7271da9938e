// Installs the Python package outside the checkout, and runs its own tests there.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { buildFolder, qek, scratchFolder, sourceFolder } from "../../support/server.js";
import { LAN_FLAGS, startStaticSite } from "../../support/static_site.js";
import { skipWithoutTool } from "../../support/tools.js";
import { VERSION } from "../../support/version.js";

const installed = path.join(sourceFolder, ".conda/bin/python");
const toolsPython = fs.existsSync(installed) ? installed : "python3";
const needs = "import gymnasium, pip, pytest, scikit_build_core, websockets.sync";
const skip = skipWithoutTool(
  spawnSync(toolsPython, ["-c", needs]).status === 0 &&
    spawnSync("git", ["--version"]).status === 0,
  "it needs git, and a Python with the packages of scripts/environment.yml",
);

const folder = scratchFolder();
const env = { ...process.env, QEK_BUILD: buildFolder, PYTHONDONTWRITEBYTECODE: "1" };

function run(command, ...args) {
  const ended = spawnSync(command, args, { cwd: folder, env, encoding: "utf8" });
  assert.equal(ended.status, 0, `${command} ${args.join(" ")}\n${ended.stdout}${ended.stderr}`);
  return ended.stdout;
}

/** A repository with the files as they are now, committed or not. */
function copyCheckout() {
  const checkout = path.join(folder, "checkout");
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const name of execFileSync("git", list, { cwd: sourceFolder }).toString().split("\0")) {
    const file = path.join(sourceFolder, name);
    if (name && fs.existsSync(file)) fs.cpSync(file, path.join(checkout, name));
  }
  const git = (...args) => run("git", "-C", checkout, "-c", "commit.gpgsign=false", ...args);
  git("init");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy");
  return checkout;
}

// The tools are installed already, so pip fetches nothing.
const OFFLINE = ["--no-index", "--no-build-isolation"];

const ROCKET_JUMP = `
import qek, sys
sim = qek.Sim("ascent", seed=1, record=True)
me = sim.join("me")
for _ in range(30):
    sim.step({me: qek.Command(yaw=0.0, pitch=-1.57, jump=True, fire=True)})
sim.save_recording("jump.qekr")
print(qek.__file__.startswith(sys.prefix), "numpy" in sys.modules, qek.__version__, f"{sim.hash:016x}")`;

test("the Python package", { skip }, async (t) => {
  // pip clones a git URL, and makes a wheel of that checkout. So one build tries all three.
  const checkout = copyCheckout();
  const build = path.join(folder, "build");
  const options = [...OFFLINE, "--no-deps", `--config-settings=build-dir=${build}`];
  run(toolsPython, "-m", "pip", "wheel", ...options, `git+file://${checkout}`);
  const wheel = fs.readdirSync(folder).find((name) => name.endsWith(".whl"));
  run(toolsPython, "-m", "venv", "--system-site-packages", "--without-pip", "venv");
  const python = path.join(folder, "venv/bin/python");
  run(python, "-m", "pip", "install", ...OFFLINE, `${wheel}[gymnasium]`);

  await t.test("builds with none of the server's or the page's tools", () => {
    const lookedFor = fs.readFileSync(path.join(build, "CMakeCache.txt"), "utf8");
    assert.match(lookedFor, /QEK_glm/);
    assert.doesNotMatch(
      lookedFor,
      /emcc|emcmake|esbuild|asio|sqlite|crypto|icu-|spdlog|cli11|libpq/i,
    );
  });

  await t.test("makes a wheel that suits any Python and has its types", () => {
    assert.ok(wheel.startsWith(`qek-${VERSION}-py3-none-`), wheel);
    assert.match(run(python, "-m", "zipfile", "--list", wheel), /^qek\/py\.typed /m);
  });

  await t.test("plays without NumPy, and gets the hash that the program does", () => {
    const printed = run(python, "-c", ROCKET_JUMP);
    const verdict = JSON.parse(run(qek, "replay", "verify", "--json", "jump.qekr"));
    assert.equal(verdict.ticks, 30);
    assert.equal(printed, `True False ${VERSION} ${verdict.final_hash}\n`);
  });

  fs.rmSync(checkout, { recursive: true });
  await t.test("passes its own tests, and runs its examples", () => {
    const tests = path.join(sourceFolder, "tests/frontends/python");
    assert.match(
      run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests),
      /\d+ passed in/,
    );
  });

  await t.test("saves an episode that the page plays", async (watching) => {
    const episode = `
import qek.envs
env = qek.envs.DuelEnv()
env.reset(seed=1)
for _ in range(90):
    env.step([1, 0, 0.1, 0, 1, 1])
env.save_recording("episode.qekr")`;
    run(python, "-c", episode);
    const browser = await launchBrowser(LAN_FLAGS);
    watching.after(() => browser.close());
    const watcher = await openPage(browser, await startStaticSite());
    await watcher.until((state) => state.map);
    await watcher.dropFile("episode.qekr", fs.readFileSync(path.join(folder, "episode.qekr")));
    await watcher.untilText("#viewer-tick-count", /^tick 91$/);
    await watcher.untilText("#viewer", "learner 1");
    await watcher.close();
  });
});
