// Reads the public declarations of a set of headers, from clang's syntax tree.

import { execFileSync } from "node:child_process";
import path from "node:path";
import { scratchFolder } from "../../support/server.js";

/**
 * @typedef {object} Declaration
 * @property {string} header as it is included
 * @property {string} namespace
 * @property {string} name in full, such as qek::Player::eye
 * @property {Declaration | undefined} owner the class or enum that it is a member of
 * @property {Declaration[]} members the public ones
 * @property {string[]} abilities the traits in ABILITIES that hold for a class
 * @property {any} node clang's
 */

// The syntax tree does not say which of these a class has implicitly, so a program asks.
const ABILITIES = [
  "std::is_default_constructible_v",
  "std::is_copy_constructible_v",
  "std::is_move_constructible_v",
  "std::is_copy_assignable_v",
  "std::is_move_assignable_v",
];

/** @returns {string} */
function clang(root, code, ...flags) {
  return execFileSync("clang++", ["-std=c++20", `-I${root}`, ...flags, "-x", "c++", "-"], {
    input: code,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** Each `namespace qek` block. Clang prints them one after another, and not as one document. */
function namespaceBlocks(root, includes) {
  const dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=qek"];
  return clang(root, includes, "-fsyntax-only", ...dump)
    .match(/^\{$[^]*?^\}$/gm)
    .map((text) => JSON.parse(text))
    .filter((node) => node.kind === "NamespaceDecl");
}

function isOwnName(node) {
  const isDefinedOutOfLine = node.parentDeclContextId !== undefined;
  const isOnlyAnnounced = node.kind === "CXXRecordDecl" && !node.completeDefinition;
  const isDeductionGuide = node.name?.startsWith("<");
  return (
    node.name && !(node.isImplicit || isDefinedOutOfLine || isOnlyAnnounced || isDeductionGuide)
  );
}

function publicChildren(node) {
  let isPublic = node.tagUsed !== "class";
  return (node.inner ?? []).filter((child) => {
    if (child.kind === "AccessSpecDecl") isPublic = child.access === "public";
    return isPublic && isOwnName(child);
  });
}

/** @returns {Declaration[]} those in the scope `parent`, each followed by its members */
function declarationsIn(parent, header, namespace, owner) {
  return publicChildren(parent).flatMap((node) => {
    const name = `${owner?.name ?? namespace}::${node.name}`;
    if (node.kind === "NamespaceDecl") return declarationsIn(node, header, name);
    const declaration = { header, namespace, name, owner, node, members: [], abilities: [] };
    owner?.members.push(declaration);
    const hasMembers = node.kind === "CXXRecordDecl" || node.kind === "EnumDecl";
    const inner = hasMembers ? declarationsIn(node, header, namespace, declaration) : [];
    return [declaration, ...inner];
  });
}

/** @param {Declaration[]} classes */
function findAbilities(root, includes, classes) {
  const program = path.join(scratchFolder(), "abilities");
  const answers = classes.flatMap(({ name }) => ABILITIES.map((trait) => `${trait}<${name}>`));
  const main = `int main() { for (bool holds : {${answers}}) std::putchar('0' + holds); }`;
  clang(root, `${includes}\n#include <cstdio>\n${main}`, "-o", program);
  const digits = [...execFileSync(program, { encoding: "utf8" })];
  for (const each of classes) each.abilities = ABILITIES.filter(() => digits.shift() === "1");
}

/**
 * @param {string} root the include folder
 * @param {string[]} headers
 * @returns {Declaration[]}
 */
export function readDeclarations(root, headers) {
  const includes = headers.map((header) => `#include <${header}>`).join("\n");
  const all = namespaceBlocks(root, includes).flatMap((block) =>
    declarationsIn(block, path.relative(root, block.loc.file), block.name),
  );
  const classes = all.filter(({ node }) => node.kind === "CXXRecordDecl");
  findAbilities(root, includes, classes);
  return all;
}
