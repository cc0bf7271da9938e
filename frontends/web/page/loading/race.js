// What later.js fetches for a course: its HUD and its records.

import "./main.js";
import * as core from "../core.js";
import "../race/board.js";
import "../race/hud.js";

core.call("repeat_settings");
core.call("start_race_views");
