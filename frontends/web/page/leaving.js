// Asks before the tab closes on something that would be lost. Ctrl+W lies beside W.

import * as core from "./core.js";
import { hasUnsavedGame } from "./net/connection.js";

let isInArena = false;

core.on("vitals", ({ mode }) => (isInArena = mode !== "absent" && mode !== "waiting"));

addEventListener("beforeunload", (event) => {
  if (!hasUnsavedGame(isInArena)) return;
  event.preventDefault();
  event.returnValue = true; // for browsers from before 2024
});
