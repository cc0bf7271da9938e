// What later.js fetches once a gamepad is plugged in.

import "./main.js";

export { currentPad } from "../gamepad/gamepad.js";
