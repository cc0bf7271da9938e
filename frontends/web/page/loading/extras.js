// What later.js fetches: the replay viewer's screen, the editor's strip, the Controls tab, the netgraph,
// devices' settings, links, what can be done with a record, and the page's ends of the offline game and
// the importer.

import "./main.js";
import * as core from "../core.js";
import "../devices/settings.js";
import "../editor/editor.js";
import "../hud/netgraph.js";
import "../install/register.js";
import "../menu/controls.js";

export { importMap } from "../importer/import.js";
export { openLinked } from "../links/open.js";
export { copyMapLink } from "../links/share.js";
export { refresh as listReplays, watchCurrent } from "../menu/replays.js";
export { OfflineGame } from "../offline/game.js";
export { exportStl } from "../offline/stl.js";
export { playCopy, playOffline } from "../offline/visit.js";
export { checkCourse } from "../race/check.js";
export { linkToRecord, watchRecord } from "../race/records.js";
export { playSavedCourse } from "../race/saved_course.js";
export { watch } from "../viewer/viewer.js";

core.call("repeat_settings");
