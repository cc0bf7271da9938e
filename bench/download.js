// The bytes that reach a browser on its first visit, until it is playing, on each shipped map.
// Usage: [QEK_BUILD=build] node bench/download.js

import { measureFirstVisit, sum } from "../tests/support/first_visit.js";
import { tablePrinter } from "./table.js";

const MAPS = ["default", "ascent", "duel", "spire"];

const visits = [];
for (const map of MAPS) visits.push(await measureFirstVisit(map));

const print = tablePrinter();
/** @type {(name: string, bytesOf: (visit: (typeof visits)[0]) => number) => void} */
const printBytes = (name, bytesOf) =>
  print(
    name,
    Object.fromEntries(MAPS.map((map, at) => [map, bytesOf(visits[at]).toLocaleString("en")])),
  );

for (const [path] of [...visits[0].files].sort((a, b) => b[1] - a[1])) {
  printBytes(path, ({ files }) => files.get(path) ?? 0);
}
printBytes("socket: the map", ({ map }) => map);
printBytes("first download", ({ files, map }) => sum(files.values()) + map);
printBytes("the match, until Play", ({ match }) => match);
printBytes("total until playing", ({ files, map, match }) => sum(files.values()) + map + match);
