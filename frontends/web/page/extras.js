// What later.js fetches: the replay viewer's screen, links, and all that a race shows.

import * as core from "./core.js";
import "./race/board.js";
import "./race/hud.js";

export { openLinked } from "./links/open.js";
export { copyMapLink } from "./links/share.js";
export { refresh as listReplays, watchCurrent } from "./menu/replays.js";
export { checkCourse } from "./race/check.js";
export { playOffline } from "./race/visit.js";
export { watch } from "./viewer/viewer.js";

core.call("start_race_views");
