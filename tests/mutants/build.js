// Builds a program for each mutant, from changed copies of the sources in the build folder.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { mutated, readSource, sourceFolder } from "./list.js";

/** @import { Judge, Mutant } from "./list.js" */

const folder = path.resolve(sourceFolder, process.env.QEK_BUILD ?? "build", "mutants");
const changesFolder = path.join(folder, "changes");

// Stands for no change at all. A mutant's name has no capital.
export const unchanged = "Unchanged";

/** @param {{judge: Judge, name: string}} mutant */
const targetOf = ({ judge, name }) => `${judge}-${name}`;

/** @param {{judge: Judge, name: string}} mutant */
export const programOf = (mutant) => path.join(folder, "programs", targetOf(mutant));

/**
 * @param {string} under relative to the repository
 * @returns {string[]}
 */
function sourcesUnder(under) {
  const entries = fs.readdirSync(path.join(sourceFolder, under), { withFileTypes: true });
  return entries.flatMap((entry) => {
    const file = `${under}/${entry.name}`;
    return entry.isDirectory() ? sourcesUnder(file) : file.endsWith(".cpp") ? [file] : [];
  });
}

/**
 * Whether `file` is `wanted`, or includes it by way of any number of headers.
 * @param {string} file
 * @param {string} wanted
 * @returns {boolean}
 */
function dependsOn(file, wanted) {
  const includes = [...readSource(file).matchAll(/^#include "(sim\/.+)"/gm)];
  return file === wanted || includes.some(([, header]) => dependsOn(header, wanted));
}

/**
 * A file that keeps its date is not compiled again.
 * @param {string} file
 * @param {string} text
 */
function writeIfChanged(file, text) {
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/**
 * Writes the changed file, and one source that includes everything that the change reaches.
 * @param {Mutant} mutant
 */
function writeChange(mutant) {
  const own = path.join(changesFolder, mutant.judge, mutant.name);
  const copy = path.join(own, mutant.file);
  // A mutant that has moved to another file must not leave its old change behind.
  if (!fs.existsSync(copy)) fs.rmSync(own, { recursive: true, force: true });
  writeIfChanged(copy, mutated(mutant, readSource(mutant.file)));
  const reached = sourcesUnder("sim")
    .filter((source) => mutant.judge === "unit" || !source.startsWith("sim/tools/"))
    .filter((source) => source !== "sim/thread_collider.cpp") // which no unity file may hold
    .filter((source) => dependsOn(source, mutant.file));
  if (reached.length === 0) throw new Error(`${mutant.name}: step does not use ${mutant.file}`);
  const includes = reached.map((source) => `#include "${source}"\n`);
  writeIfChanged(path.join(own, "changed.cpp"), [`// ${mutant.file}\n`, ...includes].join(""));
}

/**
 * Also builds the unchanged program of each judge. Throws if a mutant no longer applies, or does
 * not compile.
 * @param {Mutant[]} mutants
 * @param {Judge[]} judges
 */
export function buildPrograms(mutants, judges) {
  mutants.forEach(writeChange);
  for (const judge of judges) {
    writeIfChanged(path.join(changesFolder, judge, unchanged, "changed.cpp"), "");
  }
  // With assertions off, it is only a different result that can give a mutant away.
  const options = ["-DQEK_WEB=OFF", "-DQEK_ASSERTIONS=OFF", `-DQEK_MUTANTS=${changesFolder}`];
  execFileSync("cmake", ["--preset", "test", "-B", folder, ...options], {
    cwd: sourceFolder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const targets = [...judges.map((judge) => ({ judge, name: unchanged })), ...mutants];
  const build = ["--build", folder, "--target", ...targets.map(targetOf)];
  if (spawnSync("cmake", build, { stdio: "inherit" }).status !== 0) {
    throw new Error("a mutant does not compile, or the unchanged code does not");
  }
}
