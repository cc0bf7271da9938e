// Asks before the tab closes on something that would be lost. Ctrl+W lies beside W.

import { isInArena } from "./menu/menu.js";
import { isOffline } from "./net/status.js";
import { hasUnsavedPlay } from "./offline/current_game.js";

addEventListener("beforeunload", (event) => {
  if (!(isOffline() ? hasUnsavedPlay : isInArena)) return;
  event.preventDefault();
  event.returnValue = true; // for browsers from before 2024
});
