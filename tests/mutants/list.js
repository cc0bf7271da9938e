// Reads mutants.txt, whose first lines describe its format.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const sourceFolder = fileURLToPath(new URL("../..", import.meta.url));

/** @typedef {"corpus" | "unit"} Judge what must notice a mutant: a recording, or a unit test */

/**
 * @typedef {object} Mutant
 * @property {string} name
 * @property {string} file
 * @property {Judge} judge
 * @property {string[]} before the lines of the old text
 * @property {string[]} after the lines of the new text
 * @property {string[]} reason why it is equivalent; empty if it is not
 */

/** @type {Record<string, "before" | "after" | "reason">} */
const fieldOfSign = { "-": "before", "+": "after", "=": "reason" };

/** @param {string} text */
export function parseMutants(text) {
  /** @type {Mutant[]} */
  const mutants = [];
  let file = "";
  /** @type {Judge} */
  let judge = "corpus";
  /** @type {Mutant | undefined} */
  let mutant;
  for (const [index, line] of text.split("\n").entries()) {
    const heading = /^\[(.+)\]( unit tests)?$/.exec(line);
    if (line === "" || line.startsWith("#")) {
      mutant = undefined;
    } else if (heading) {
      file = heading[1];
      judge = heading[2] ? "unit" : "corpus";
      mutant = undefined;
    } else if (file && /^[a-z][a-z0-9-]*$/.test(line)) {
      if (mutants.some(({ name }) => name === line)) throw new Error(`${line} is listed twice`);
      mutant = { name: line, file, judge, before: [], after: [], reason: [] };
      mutants.push(mutant);
    } else if (mutant && /^[-+=]( |$)/.test(line)) {
      mutant[fieldOfSign[line[0]]].push(line.slice(2));
    } else {
      throw new Error(`line ${index + 1} of the mutants is out of place: ${line}`);
    }
  }
  return mutants;
}

/** @param {string} file relative to the repository */
export function readSource(file) {
  return fs.readFileSync(path.join(sourceFolder, file), "utf8");
}

export function listedMutants() {
  return parseMutants(readSource("tests/mutants/mutants.txt"));
}

/**
 * The text of the mutant's file, with the change made.
 * @param {Mutant} mutant
 * @param {string} source
 */
export function mutated({ name, file, before, after }, source) {
  const [oldText, newText] = [before.join("\n"), after.join("\n")];
  if (!oldText || after.length === 0 || oldText === newText) {
    throw new Error(`${name} needs an old text, and a new one that differs`);
  }
  const parts = source.split(oldText);
  if (parts.length !== 2) {
    throw new Error(`${name} no longer applies: ${file} has its text ${parts.length - 1} times`);
  }
  return parts.join(newText);
}
