// Release 1's command line, as its --help describes it, and its service's settings.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildFolder, qek, sourceFolder } from "../support/server.js";
import { output, readRelease1, release1Qek } from "./release1.js";

/** CLI11 prints `  -j,--jobs INT:1 to 64=2 ... REQUIRED`, then two spaces or a new line. */
const PARAMETER =
  /^ {2}(?<names>\S+)(?: (?<type>[A-Z]+)(?::(?<low>\S+) to (?<high>[^\s=]+))?(?:=(?<standard>\S+))?)?(?<repeats> \.\.\.)?(?<required> REQUIRED)?(?: {2}| ?$)/;
const VARIABLE = /\bQEK_[A-Z_]+/g;

async function readHelp(...command) {
  const text = await output(...command, "--help");
  const section = (title) =>
    (new RegExp(`^${title}:\\n((?: .*\\n)*)`, "m").exec(text)?.[1] ?? "")
      .split("\n")
      .filter((line) => /^ {2}\S/.test(line));
  const parameter = (line) => PARAMETER.exec(line)?.groups ?? assert.fail(`unreadable: ${line}`);
  return {
    subcommands: section("Subcommands").map((line) => line.trim().split(" ")[0]),
    positionals: section("Positionals").map(parameter),
    options: section("Options").map(parameter),
    variables: text.match(VARIABLE) ?? [],
  };
}

/** Every value that was accepted still is, and leaving it out means the same. */
function assertAcceptsAsMuch(now, then, what) {
  assert.ok(now, `${what} is gone`);
  assert.equal(now.type, then.type, `${what} takes another kind of value`);
  if (then.standard) assert.equal(now.standard, then.standard, `${what} has another default`);
  assert.ok(now.repeats || !then.repeats, `${what} can no longer be repeated`);
  assert.ok(then.required || !now.required, `${what} is now required`);
  const range = ({ low, high }) => [Number(low ?? -Infinity), Number(high ?? Infinity)];
  const [[low, high], [oldLow, oldHigh]] = [range(now), range(then)];
  assert.ok(low <= oldLow && high >= oldHigh, `${what} has a narrower range`);
}

function assertSameCommand(now, then, command) {
  const find = (help, name) => help.options.find(({ names }) => names.split(",").includes(name));
  for (const option of then.options) {
    for (const name of option.names.split(",")) {
      assertAcceptsAsMuch(find(now, name), option, `${command} ${name}`);
    }
  }
  then.positionals.forEach((positional, index) => {
    assertAcceptsAsMuch(now.positionals[index], positional, `${command} ${positional.names}`);
  });
  const added = [
    ...now.options.filter(({ names }) => !names.split(",").some((name) => find(then, name))),
    ...now.positionals.slice(then.positionals.length),
  ];
  for (const { names, required } of added) assert.ok(!required, `${command} now needs ${names}`);
  for (const name of then.variables) assert.ok(now.variables.includes(name), `${name} is gone`);
}

/** Gives how many parameters the command and those under it had. */
async function compareFrom(words) {
  const [then, now] = [await readHelp(release1Qek, ...words), await readHelp(qek, ...words)];
  const command = ["qek", ...words].join(" ");
  assertSameCommand(now, then, command);
  let count = then.options.length + then.positionals.length;
  for (const name of then.subcommands) {
    assert.ok(now.subcommands.includes(name), `${command} ${name} is gone`);
    count += await compareFrom([...words, name]);
  }
  return count;
}

test("every subcommand of release 1 takes what it took", async () => {
  // Release 1 cannot change, so another count means that its help was misread.
  assert.equal(await compareFrom([]), 87);
});

test("qek-verify.js takes the arguments of release 1's verify and trace", async () => {
  const verifier = [process.execPath, path.join(buildFolder, "qek-verify.js")];
  for (const [name, words] of Object.entries({ verify: [], trace: ["trace"] })) {
    const then = await readHelp(release1Qek, "replay", name);
    assertSameCommand(await readHelp(...verifier, ...words), then, `qek-verify.js ${name}`);
  }
});

test("the service reads the same settings, and keeps its files in the same place", () => {
  const today = (name) => fs.readFileSync(path.join(sourceFolder, name), "utf8");
  const settings = (unit) => ({
    places: unit.match(/^(EnvironmentFile|StateDirectory|WorkingDirectory)=.*/gm),
    variables: unit.match(/^ExecStart=.*/m)[0].match(VARIABLE),
  });
  const [then, now] = [readRelease1, today].map((read) => settings(read("packaging/qek.service")));
  assert.deepEqual(now.places, then.places);
  for (const name of then.variables) assert.ok(now.variables?.includes(name), `${name} is gone`);
});
