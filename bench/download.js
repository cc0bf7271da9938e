// The bytes that reach a browser on its first visit, until it is playing, on each shipped map.
// Usage: [QEK_BUILD=build] node bench/download.js

import { measureFirstVisit, sum } from "../tests/support/first_visit.js";

const MAPS = ["default", "ascent", "duel", "spire"];

/** @type {(name: string, cells: (string | number)[]) => void} */
const print = (name, cells) =>
  console.log(
    name.padEnd(22) + cells.map((cell) => cell.toLocaleString("en").padStart(9)).join(""),
  );

const visits = [];
for (const map of MAPS) visits.push(await measureFirstVisit(map));

print("", MAPS);
for (const [path] of [...visits[0].files].sort((a, b) => b[1] - a[1])) {
  print(
    path,
    visits.map(({ files }) => files.get(path) ?? 0),
  );
}
print(
  "socket: the map",
  visits.map(({ map }) => map),
);
const downloads = visits.map(({ files, map }) => sum(files.values()) + map);
print("first download", downloads);
print(
  "the match, until Play",
  visits.map(({ match }) => match),
);
print(
  "total until playing",
  visits.map(({ match }, index) => downloads[index] + match),
);
