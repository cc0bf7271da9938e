// What a phone's browser needs asking for. Any of it may be missing or refused, and the game goes on.

import * as device from "../input/device.js";
import { checkNow } from "../net/socket.js";
import * as screens from "../screens.js";
import { byId } from "../widgets/dom.js";

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;

const isTouched = () => device.current() === "touch";
const ignore = () => {};

function fillScreen() {
  if (!isTouched() || document.fullscreenElement) return;
  document.documentElement.requestFullscreen?.({ navigationUI: "hide" }).catch(ignore);
}

// A sideways phone gets tilted in a fight. An upright one is left free to be turned.
function holdOrientation() {
  const orientation = /** @type {ScreenOrientation & { lock?(to: string): Promise<void> }} */ (
    screen.orientation
  );
  if (!document.fullscreenElement || !orientation?.lock) return;
  const holds = screens.current() === "game" && innerWidth > innerHeight;
  orientation.lock(holds ? "landscape" : "any").catch(ignore);
}

// Neither a gamepad nor watching counts as activity. The browser ends the lock of a hidden page.
function keepAwake() {
  const isWanted = !document.hidden && ["game", "viewer"].includes(screens.current());
  if (isWanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(ignore);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

// Or an iPhone's silent switch mutes the game.
const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
if (audioSession) audioSession.type = "playback";

// The lesson begins too long after its tap for the browser to agree then.
byId("lesson").addEventListener("click", fillScreen);
screens.onChange((name) => {
  if (name === "game") fillScreen();
  holdOrientation();
  keepAwake();
});
keepAwake();

document.addEventListener("fullscreenchange", () => {
  holdOrientation();
  // That is what a phone's Back does.
  if (!document.fullscreenElement && isTouched()) screens.escape();
});
document.addEventListener("visibilitychange", () => {
  keepAwake();
  if (!document.documentElement.classList.contains("compact")) return;
  if (document.hidden) screens.escape();
  else checkNow();
});

// Safari pinches in spite of touch-action.
document.addEventListener("gesturestart", (event) => event.preventDefault());
// A finger has no place on a page whose pointer is locked.
device.onChange(() => isTouched() && document.exitPointerLock?.());
