// The bytes that reach a browser on its first visit, until it is playing, on each shipped map.
// Usage: [QEK_BUILD=build] node bench/download.js [MAP...]

import fs from "node:fs";
import path from "node:path";
import { measureFirstVisit, sum } from "../tests/support/first_visit.js";
import { sourceFolder } from "../tests/support/server.js";
import { tablePrinter } from "./table.js";

/** @typedef {Awaited<ReturnType<typeof measureFirstVisit>>} Visit */

const SHIPPED_MAPS = fs
  .readdirSync(path.join(sourceFolder, "maps"))
  .filter((file) => file.endsWith(".edits"))
  .map((file) => path.basename(file, ".edits"));

/** @param {number} bytes */
const show = (bytes) => bytes.toLocaleString("en");
/** @param {Visit} visit */
const totalOf = ({ files, map }) => sum(files.values()) + map;

/** @type {Visit | undefined} */
let largest;
const printMap = tablePrinter();
for (const map of process.argv.length > 2 ? process.argv.slice(2) : SHIPPED_MAPS) {
  const desktop = await measureFirstVisit(map, "desktop");
  const phone = await measureFirstVisit(map, "phone");
  if (!largest || totalOf(phone) > totalOf(largest)) largest = phone;
  printMap(map, {
    "the map": show(desktop.map),
    desktop: show(totalOf(desktop)),
    phone: show(totalOf(phone)),
    "+ the match": show(desktop.match),
  });
}

console.log("\nThe files of the largest:");
const printFile = tablePrinter();
for (const [name, bytes] of [...(largest?.files ?? [])].sort((a, b) => b[1] - a[1])) {
  printFile(name, { bytes: show(bytes) });
}
