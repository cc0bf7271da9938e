// libqek and the terminal example, from an installed Qek.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { startYard } from "../support/arena.js";
import { buildFolder, runQek, scratchFolder, sourceFolder, until } from "../support/server.js";

const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });
const read = (name) => fs.readFileSync(path.join(sourceFolder, name), "utf8");

const folder = scratchFolder();
const prefix = path.join(folder, "moved");
const terminal = path.join(folder, "terminal/qek-terminal");

before(() => {
  const first = path.join(folder, "installed");
  run("cmake", "--install", buildFolder, "--prefix", first, "--component", "library");
  fs.renameSync(first, prefix);
  const build = path.dirname(terminal);
  const withoutGlm = "-DCMAKE_DISABLE_FIND_PACKAGE_glm=ON";
  const options = [`-DCMAKE_PREFIX_PATH=${prefix}`, "-DCMAKE_C_FLAGS=-Wall -Werror", withoutGlm];
  run("cmake", "-S", path.join(sourceFolder, "examples/terminal"), "-B", build, ...options);
  run("cmake", "--build", build);
});

const findInstalled = (name) => run("find", prefix, "-name", name).trim();

test("it exports what qek.h declares and nothing else, and no name is ever dropped", () => {
  const symbols = run("nm", "-D", "--defined-only", "-j", findInstalled("libqek.so.1"));
  const pinned = read("tests/packaging/exported.txt").trim().split("\n").sort();
  assert.deepEqual(symbols.trim().split("\n").sort(), pinned);
  const declared = read("frontends/c/qek.h").match(/(?<=^\w.* )qek_\w+(?=\()/gm);
  assert.deepEqual(declared.sort(), pinned);
});

test("it needs no library but zlib and the compiler's own", () => {
  const needed = run("readelf", "--dynamic", findInstalled("libqek.so.1")).match(/\[.*?\.so/g);
  const others = needed.filter((name) => !/^\[(lib(c|m|stdc\+\+|gcc_s|qek)|ld-.*)\.so/.test(name));
  assert.deepEqual(others, ["[libz.so"]);
});

test("pkg-config finds it, and the manual's program is strict C99 and C++ and runs", () => {
  const source = path.join(folder, "jump.c");
  fs.writeFileSync(source, /```c\n(.*?)```/s.exec(read("docs/library.md"))[1]);
  const search = `--with-path=${path.dirname(findInstalled("qek.pc"))}`;
  const flags = run("pkg-config", search, "--cflags", "--libs", "qek").trim().split(" ");
  const strictly = ["-Wall", "-Wpedantic", "-Werror"];
  const program = path.join(folder, "jump");
  const rpath = `-Wl,-rpath,${path.dirname(findInstalled("libqek.so.1"))}`;
  run("cc", "-std=c99", ...strictly, source, "-o", program, ...flags, rpath);
  assert.match(run(program), /^up by \d{3}\n$/);
  run("c++", "-std=c++11", ...strictly, "-fsyntax-only", "-xc++", findInstalled("qek.h"));
});

test("the terminal shows a recording, and names a file that is none", async () => {
  const match = path.join(folder, "match.qekr");
  await runQek(["botmatch", "--seconds", "3", "-o", match]);
  const pictures = run(terminal, match);
  assert.match(pictures, /^tick 120: health \d+/m);
  assert.match(pictures, /\.{20}/, "the floor is in view");
  assert.throws(() => run(terminal, terminal), /qek-terminal: .*not a/);
  assert.throws(() => run(terminal, "missing.qekr"), /missing.qekr: No such file/);
});

test("the terminal plays on a server, and predicts its rocket jump", async (t) => {
  const server = await startYard();
  t.after(() => server.stop());
  const player = spawn(terminal, ["127.0.0.1", String(server.port)]);
  t.after(() => player.kill());
  let screen = "";
  player.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  const latest = (pattern) => Number([...screen.slice(-8000).matchAll(pattern)].at(-1)?.[1]);
  const height = () => latest(/at \d+ (\d+) \d+/g);
  const confirmed = () => latest(/(\d+) commands confirmed/g);

  await until(() => confirmed() > 60);
  const floor = height();
  const presses = setInterval(() => player.stdin.write("r"), 200);
  await until(() => height() > floor + 100).finally(() => clearInterval(presses));
  const risen = confirmed();
  await until(() => confirmed() > risen + 60);
  assert.equal(latest(/(\d+) mispredicted/g), 0);
  assert.match(server.log(), /'terminal'/);
  player.stdin.write("q");
  assert.deepEqual(await once(player, "close"), [0, null]);

  await server.stop();
  assert.throws(() => run(terminal, "127.0.0.1", String(server.port)), /no connection/);
});
