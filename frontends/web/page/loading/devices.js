// What later.js fetches for those who have a small screen, a touch screen, a gamepad, or a mouse
// that cannot be locked.

import "./main.js";
import "../devices/compact.js";
import "../devices/free_mouse.js";
import "../devices/phone.js";
import "../devices/rumble.js";
import "../devices/second_play.js";
import "../touch/fingers.js";
