// Reads the tables of docs/protocol.md.

import fs from "node:fs";
import path from "node:path";
import { sourceFolder } from "../../support/server.js";

/**
 * @typedef {object} Layout a packet, a struct, or one kind of event, change or request
 * @property {string} name
 * @property {number} number its type or kind, if it has one
 * @property {number} since the first protocol that has it
 * @property {{name: string, type: string, since: number}[]} fields
 */

export const pageText = fs.readFileSync(path.join(sourceFolder, "docs/protocol.md"), "utf8");

/** The words that a cell has in backquotes. @param {string} cell */
export const quotedIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, word]) => word);

/** @param {string} cell */
const boldIn = (cell) => /\*\*(\w+)\*\*/.exec(cell)[1];

export class Page {
  /** @type {string[][][]} */
  #tables;

  /** @param {string} text */
  constructor(text) {
    const cellsOf = (/** @type {string} */ line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim());
    this.#tables = text.match(/(^\|.*\n)+/gm).map((table) => table.trim().split("\n").map(cellsOf));

    /** @param {string[]} headings */
    const layoutsUnder = (...headings) =>
      new Map(headings.map((heading) => [heading, this.#layouts(heading)]));
    /** @param {string} heading */
    const byName = (heading) =>
      new Map(this.#layouts(heading).map((layout) => [layout.name, layout]));
    this.packets = layoutsUnder("To the server", "To a client");
    this.variants = layoutsUnder("Event", "Change", "Request");
    this.structs = byName("Struct");
    this.fixedStructs = byName("Fixed struct");
    this.enums = new Map(
      this.rows("Enum").map(([name, values]) => [boldIn(name), quotedIn(values)]),
    );

    /** @type {Record<string, Record<string, number>>} */
    this.bits = {};
    for (const [name, cell] of this.rows("Bits")) {
      const masks = [...cell.matchAll(/(0x\w+) `(\w+)`/g)].map(([, mask, bit]) => [
        bit,
        Number(mask),
      ]);
      this.bits[boldIn(name)] = Object.fromEntries(masks);
    }
  }

  /** Of the first table whose first column has this heading. @param {string} heading */
  rows(heading) {
    return this.#tables.find((table) => table[0][0] === heading).slice(2);
  }

  /** @param {string} heading */
  #layouts(heading) {
    /** @type {Layout[]} */
    const layouts = [];
    for (const [title, names, type, sinceCell] of this.rows(heading)) {
      const since = Number(sinceCell || 1);
      if (title) layouts.push({ name: boldIn(title), number: parseInt(title), since, fields: [] });
      for (const name of quotedIn(names))
        layouts.at(-1).fields.push({ name, type: quotedIn(type)[0], since });
    }
    return layouts;
  }
}
