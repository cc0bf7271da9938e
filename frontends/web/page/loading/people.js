// What later.js fetches for a server's rooms and people: two tabs, and three lines of the HUD.

import "./main.js";
import "../people/blame.js";
import "../people/players.js";
import "../people/standing.js";
import "../people/vote.js";
import "../rooms/rooms.js";

export { newRoom } from "../rooms/new_room.js";
