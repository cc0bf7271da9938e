// The map that the host has sent, as a file.

import * as core from "../core.js";

/** @import { GameMessages } from "../bridge/types.js" */

/** @type {((map: GameMessages["exported_map"]) => void)[]} */
const awaitingMap = [];

core.on("exported_map", (map) => awaitingMap.shift()?.(map));

/**
 * The current map as a .qekmap, or nothing if there is no connection.
 * @returns {Promise<GameMessages["exported_map"] | undefined>}
 */
export function exportedMap() {
  return new Promise((resolve) => {
    awaitingMap.push(resolve);
    if (core.call("export_map")) return;
    awaitingMap.pop();
    resolve(undefined);
  });
}
