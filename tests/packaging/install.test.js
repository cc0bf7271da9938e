import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unpackLzma } from "../../frontends/web/page/bridge/lzma.js";
import { buildFolder, scratchFolder, sourceFolder, startProgram } from "../support/server.js";
import { skipWithoutTool } from "../support/tools.js";
import { VERSION } from "../support/version.js";

const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

async function assertServesTheGame(qek) {
  const folder = scratchFolder();
  const server = startProgram([qek, "serve", "--port", "0"], { cwd: folder });
  const [, port] = await server.printed(/^Qek is at \S+:(\d+)\//m);
  const get = (name) => fetch(`http://127.0.0.1:${port}/${name}`);

  assert.match(await (await get("")).text(), /<canvas/);
  assert.ok(WebAssembly.validate(await unpackLzma((await get("qek.wasm.lzma")).body)));
  assert.equal(await server.stop(), 0);
  assert.ok(fs.existsSync(path.join(folder, "maps/default.cmap")));
}

function install() {
  const prefix = scratchFolder();
  run("cmake", "--install", buildFolder, "--prefix", prefix);
  return prefix;
}

test("the installed qek serves the game from any folder", async () => {
  await assertServesTheGame(path.join(install(), "bin/qek"));
});

test("all that is installed has one version, which also answers for earlier releases", () => {
  const prefix = install();
  for (const program of ["qek", "qek-verify.js"]) {
    assert.ok(run(path.join(prefix, "bin", program), "--version").startsWith(`qek ${VERSION},`));
  }
  const description = fs.readFileSync(run("find", prefix, "-name", "qek.pc").trim(), "utf8");
  assert.ok(description.includes(`\nVersion: ${VERSION}\n`));
  const library = run("find", prefix, "-name", "libqek.so").trim();
  assert.match(run("readelf", "--dynamic", library), /soname: \[libqek\.so\.1\]/);

  const finds = (request) => {
    const folder = scratchFolder();
    const project = `cmake_minimum_required(VERSION 3.22)\nproject(user C)\n${request}`;
    fs.writeFileSync(path.join(folder, "CMakeLists.txt"), project);
    const options = [`-DCMAKE_PREFIX_PATH=${prefix}`, "-DCMAKE_C_COMPILER_WORKS=ON"];
    return spawnSync("cmake", [".", ...options], { cwd: folder }).status === 0;
  };
  const ask = (version) => `find_package(qek ${version} REQUIRED COMPONENTS c)`;
  assert.ok(finds(["1", "1.0", "2", VERSION].map(ask).join("\n")));
  assert.ok(!finds(ask(parseInt(VERSION) + 1)));

  // As the preset `library` installs it.
  fs.rmSync(run("find", prefix, "-name", "qekTargets.cmake").trim());
  assert.ok(finds(ask(VERSION)));
  assert.ok(!finds("find_package(qek REQUIRED)"), "the C++ libraries are not there");
});

function filesUnder(folder) {
  const names = run("find", folder, "-type", "f", "-printf", "%P\\n");
  return names.trim().split("\n");
}

test("each installed header compiles alone, and the libraries make a shared object", () => {
  const folder = scratchFolder();
  const source = path.join(sourceFolder, "tests/packaging/consumer");
  run("cmake", "-S", source, "-B", folder, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${install()}`);
  run("cmake", "--build", folder);
  assert.ok(filesUnder(folder).some((name) => name.endsWith("replay/flat.hpp.cpp.o")));
  const exported = run("nm", "-DC", "--defined-only", path.join(folder, "libwhole.so"));
  for (const name of ["qek::step(", "qek::read_map_file", "qek::replay::verify_recording("]) {
    assert.ok(exported.includes(name), name);
  }
});

test("the manual lists the supported headers, and new internals are not installed", () => {
  const read = (name) => fs.readFileSync(path.join(sourceFolder, name), "utf8");
  const supported = /supported_headers([^)]*)/.exec(read("packaging/headers.cmake"))[1];
  const listed = [...read("docs/library.md").matchAll(/^\| `(\S+\.hpp)` \|/gm)];
  assert.deepEqual(listed.map((row) => row[1]).sort(), supported.trim().split(/\s+/).sort());

  const installed = filesUnder(path.join(install(), "include/qek"));
  assert.ok(installed.includes("sim/world/collider.hpp"));
  assert.ok(!installed.includes("sim/world/slope_cache.hpp"));
});

test("every link in the installed manual leads somewhere", () => {
  const manual = path.join(install(), "share/doc/qek");
  const anchorsOf = (file) =>
    [...fs.readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = filesUnder(manual)
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => {
      const text = fs.readFileSync(path.join(manual, name), "utf8");
      return [...text.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => ({ name, link }));
    });
  const dead = links.filter(({ name, link }) => {
    const [file, anchor] = link.split("#");
    const target = file ? path.join(manual, path.dirname(name), file) : path.join(manual, name);
    return !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  assert.ok(links.length > 50);
  assert.deepEqual(dead, []);
});

test("qek itself passes every collider, and never uses the thread's own", () => {
  const symbols = run("sh", "-c", 'nm -C "$0" | grep -i collider', path.join(buildFolder, "qek"));
  assert.match(symbols, /qek::step\(.*Collider&\)/);
  assert.doesNotMatch(symbols, /thread_collider/);
});

const isDebian = fs.existsSync("/etc/debian_version");
const skip = skipWithoutTool(isDebian, "packages are built on Debian and Ubuntu");

test("the packages", { skip }, async (t) => {
  const folder = scratchFolder();
  run("cpack", "--config", path.join(buildFolder, "CPackConfig.cmake"), "-B", folder);
  const ending = (suffix) =>
    path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith(suffix)),
    );

  await t.test("the .deb holds the game, and a service whose settings are secret", async () => {
    const root = scratchFolder();
    run("dpkg-deb", "--extract", ending(".deb"), root);
    const unit = fs.readFileSync(path.join(root, "lib/systemd/system/qek.service"), "utf8");
    const settings = /^EnvironmentFile=-(.*)/m.exec(unit)[1];
    assert.equal(fs.statSync(path.join(root, settings)).mode & 0o777, 0o600);
    assert.match(run("dpkg-deb", "--field", ending(".deb"), "Depends"), /libssl/);
    await assertServesTheGame(path.join(root, /^ExecStart=(\S+)/m.exec(unit)[1]));
  });

  await t.test("both are named for the version, and the .deb replaces release 1's", () => {
    assert.ok(path.basename(ending(".tar.gz")).startsWith(`qek-${VERSION}-linux-`));
    assert.ok(path.basename(ending(".deb")).startsWith(`qek_${VERSION}_`));
    const field = (name) => run("dpkg-deb", "--field", ending(".deb"), name).trim();
    assert.equal(field("Package"), "qek");
    run("dpkg", "--compare-versions", field("Version"), "gt", "1.0.0");
    assert.equal(run("dpkg-deb", "--info", ending(".deb"), "conffiles"), "/etc/default/qek\n");
  });

  await t.test("the tarball holds a game that needs no shared library", async () => {
    const root = scratchFolder();
    run("tar", "--extract", "--strip-components=1", "-f", ending(".tar.gz"), "-C", root);
    const qek = path.join(root, "bin/qek");
    assert.match(run("readelf", "--dynamic", qek), /no dynamic section/i);
    await assertServesTheGame(qek);
  });
});
