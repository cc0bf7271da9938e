import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildFolder, scratchFolder, sourceFolder } from "../support/server.js";

// The tarball's static qek is built only where the packages are.
const hasStatic = fs.existsSync(path.join(buildFolder, "qek-static"));

for (const component of hasStatic ? ["game", "static"] : ["game"]) {
  test(`the component ${component} installs qek-verify.js as a program, which --against finds`, () => {
    const prefix = scratchFolder();
    const env = { ...process.env, PATH: `${path.join(prefix, "bin")}:${process.env.PATH}` };
    /** @param {string} program @param {string[]} args */
    const run = (program, ...args) =>
      execFileSync(program, args, { encoding: "utf8", cwd: prefix, env });
    run("cmake", "--install", buildFolder, "--prefix", prefix, "--component", component);

    const match = path.join(sourceFolder, "tests/corpus/v1-rough/slide-rounding.qekr");
    assert.match(run("qek-verify.js", match), /: ok, /);
    assert.match(
      run("qek", "replay", "verify", match, "--against", "qek-verify.js"),
      /qek-verify\.js verifies it/,
    );
  });
}
