// A use of each of release 1's console commands, with a part of the answer that shows it worked.
// Numbers are at the ends of their ranges, so that a narrower range is noticed.

import assert from "node:assert/strict";
import { readRelease1 } from "./release1.js";

/** @type {[line: string, answer: RegExp][]} Run in this order, with another player called Bob. */
export const HOST_LINES = [
  ["name Ann", /you are 'Ann'/],
  ["say hello there", /hello there/],
  ["maps", /default/],
  ["rule gravity", /gravity \d+/],
  ["login open sesame", /admin$/],
  ["rule gravity 500", /gravity.*500/],
  ["god", /god mode on/],
  ["tp 0 0 0", /teleported to 0 0 0/],
  ["tp 1024 1024 1024", /teleported to 1024/],
  ["hp 500", /health 500/],
  ["give", /health 100/],
  ["kill", /respawning/],
  ["addbot", /added/],
  ["addbot hard", /added/],
  ["botskill easy", /bots are easy/],
  ["delbot", /removed/],
  ["save", /saved/],
  ["save copy", /saved.*copy/],
  ["blankmap empty", /started.*empty/],
  ["load copy", /loaded 'copy'/],
  ["load", /loaded 'default'/],
  ["newmap", /reset to default/],
  ["restore duel", /restored 'duel'/],
  ["grant Bob", /'Bob' may edit/],
  ["revoke Bob", /'Bob' may no longer/],
  ["kick Bob", /kicked 'Bob'/],
  ["ban Bob", /banned 'Bob'/],
  ["unban Bob", /unbanned 'Bob'/],
];

/** @type {[line: string, answer: RegExp | undefined][]} Run in this order, on a server. */
export const CLIENT_LINES = [
  ["help", /^unbind <key>/m],
  ["help tp", /^tp <x> <y> <z>/],
  ["pos", /^pos \d/],
  ["players", /\(you\)/],
  ["stl", /^downloading map\.stl/],
  ["download", /^downloading \w+\.qekmap/],
  ["desync", /^downloading desync\.qekd/],
  ["grid 2", /^grid 2$/],
  ["grid 512", /^grid 512$/],
  ["mat 7", /^mat 7$/],
  ["mat 0", /^mat 0$/],
  ["fov 30", /^fov 30$/],
  ["fov 150", /^fov 150$/],
  ["sensitivity 0.00001", /^sensitivity /],
  ["sensitivity 1", /^sensitivity 1$/],
  ["skybox 0 0.5 1", /^skybox 0 0.5 1$/],
  ["volume 0", /^volume 0$/],
  ["volume 1", /^volume 1$/],
  ["netgraph", /^netgraph on$/],
  ["bind F5 pos", /^F5 runs: pos$/],
  ["unbind F5", /^F5 is no longer bound$/],
  ["speed 1", /^speed 1,/],
  ["speed 2000", /^speed 2000,/],
  ["gravity 0", /^gravity 0,/],
  ["gravity 10000", /^gravity 10000,/],
  ["noclip", /^editor on$/],
  ["clear", undefined],
];

const table = [
  ...readRelease1("schemas/console_commands.cpp").matchAll(/\{\w+, "(\w+)", k(Client|Host),/g),
];
for (const [side, lines] of Object.entries({ Host: HOST_LINES, Client: CLIENT_LINES })) {
  const released = table.filter((row) => row[2] === side).map((row) => row[1]);
  assert.deepEqual(new Set(lines.map(([line]) => line.split(" ")[0])), new Set(released));
}
