// Builds mutants and reports which of them are noticed. scripts/mutants has the usage.

import path from "node:path";
import { parseArgs } from "node:util";
import { buildPrograms, programOf, unchanged } from "./build.js";
import { firstFailingRecording, firstFailingTest, recordingsUnder } from "./judges.js";
import { listedMutants, sourceFolder } from "./list.js";

/** @import { Judge, Mutant } from "./list.js" */

/** @param {string[]} words names of mutants, or the files and folders that they change */
function chooseMutants(words) {
  const all = listedMutants();
  const chosen = words.flatMap((word) => {
    const found = all.filter(({ name, file }) => name === word || file.startsWith(word));
    if (found.length === 0) throw new Error(`there is no mutant of '${word}', or by that name`);
    return found;
  });
  return words.length === 0 ? all : [...new Set(chosen)];
}

/**
 * @param {{judge: Judge, name: string}} mutant
 * @param {string[]} recordings
 */
function failureOf(mutant, recordings) {
  return mutant.judge === "unit"
    ? firstFailingTest(programOf(mutant))
    : firstFailingRecording(programOf(mutant), recordings);
}

/**
 * Prints what became of the mutant.
 * @param {Mutant} mutant
 * @param {string[]} recordings
 * @returns {"caught" | "equivalent" | "SURVIVED" | "NOT EQUIVALENT"}
 */
function verdictOn(mutant, recordings) {
  const failure = failureOf(mutant, recordings);
  const ifCaught = mutant.reason.length > 0 ? "NOT EQUIVALENT" : "caught";
  const ifMissed = mutant.reason.length > 0 ? "equivalent" : "SURVIVED";
  const verdict = failure ? ifCaught : ifMissed;
  console.log(`${mutant.name.padEnd(36)} ${verdict.padEnd(10)} ${failure ?? ""}`.trimEnd());
  return verdict;
}

function main() {
  const { values, positionals } = parseArgs({
    options: { corpus: { type: "string" } },
    allowPositionals: true,
  });
  const mutants = chooseMutants(positionals);
  const corpus = values.corpus ?? path.join(sourceFolder, "tests/corpus");
  const recordings = recordingsUnder(corpus);
  if (recordings.length === 0) throw new Error(`${corpus} holds no recording`);

  const judges = [...new Set(mutants.map(({ judge }) => judge))];
  buildPrograms(mutants, judges);
  for (const judge of judges) {
    const failure = failureOf({ judge, name: unchanged }, recordings);
    if (failure) throw new Error(`even the unchanged code fails ${failure}`);
  }

  const verdicts = mutants.map((mutant) => verdictOn(mutant, recordings));
  const counts = [...new Set(verdicts)].map(
    (kind) => `${verdicts.filter((verdict) => verdict === kind).length} ${kind}`,
  );
  console.log(`Of ${mutants.length} mutants: ${counts.join(", ")}`);
  return verdicts.every((verdict) => verdict === "caught" || verdict === "equivalent");
}

try {
  process.exitCode = main() ? 0 : 1;
} catch (error) {
  console.error(`mutants: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
