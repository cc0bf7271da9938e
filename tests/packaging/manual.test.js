// What the manual says of the source tree. install.test.js follows its links.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { sourceFolder } from "../support/server.js";
import { VERSION } from "../support/version.js";

const inSource = (name) => path.join(sourceFolder, name);
const topics = fs.readdirSync(inSource("docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...topics.map((name) => `docs/${name}`)];
const read = (name) => fs.readFileSync(inSource(name), "utf8");

/** Gives "page: match" for each match that is wrong. */
const wrongMatches = (pattern, isWrong) =>
  pages.flatMap((page) =>
    (read(page).match(pattern) ?? []).filter(isWrong).map((found) => `${page}: ${found}`),
  );

/** Those that a recipe tells the reader to make. */
const TO_BE_MADE = ["sim/rail.cpp", "tests/corpus/v3"];

test("every source path that it names exists", () => {
  // maps/ is left out, since a server's maps folder has that name too.
  const folders =
    ".ci bench cmake examples frontends fuzz packaging replay schemas scripts server sim tests";
  const named = new RegExp(`(?<![\\w/.-])(${folders.replaceAll(" ", "|")})/[\\w/.*-]*`, "g");
  const isMissing = (found) => {
    // Of a pattern such as tests/**/*.js or tests/NAME.txt, only the folder can be checked.
    const name = found.replace(/[^/]*(\*|NAME).*|\.$/, "");
    return !fs.existsSync(inSource(name)) && !TO_BE_MADE.includes(name);
  };
  assert.ok(wrongMatches(named, () => true).length > 100);
  assert.deepEqual(wrongMatches(named, isMissing), []);
});

test("every source file that it names alone exists somewhere", () => {
  const skipped = /^(\..*|build|node_modules)$/;
  const namesUnder = (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      if (!entry.isDirectory()) return [entry.name];
      return skipped.test(entry.name) ? [] : namesUnder(path.join(folder, entry.name));
    });
  const names = new Set(namesUnder(sourceFolder));
  const named = /(?<=`[\w/]*)\b\w+\.(cpp|hpp|py|fbs|test\.js)(?=`)/g;
  assert.deepEqual(
    wrongMatches(named, (name) => !names.has(name) && name !== "rail.cpp"),
    [],
  );
});

test("the README leads to every page", () => {
  const readme = read("README.md");
  assert.deepEqual(
    topics.filter((name) => !readme.includes(`](docs/${name}`)),
    [],
  );
});

test("its commands name this release's packages and image, or release 1's to go back to", () => {
  const named = /(?<=qek[-_:])\d+\.\d+\.\d+/g;
  const isStale = (version) => version !== VERSION;
  assert.deepEqual(wrongMatches(named, isStale), ["docs/hosting.md: 1.0.0"]);
});
