// Starts the game. Most modules set themselves up as they are imported.

import { hasInvite, linksToMap } from "../address.js";
import "../hud/chat.js";
import * as connection from "../net/connection.js";
import "../hud/console.js";
import * as core from "../core.js";
import "../widgets/copy_field.js"; // Two of the later parts share it.
import { followAddress, watchDevices } from "./cues.js";
import { byId, reducedMotion, setText } from "../widgets/dom.js";
import "../editor/map_files.js";
import * as files from "../files.js";
import "../hud/hud.js";
import { smallScreen } from "../input/device.js";
import * as input from "../input/input.js";
import { learnLayout } from "../input/keys.js";
import { fetchDevices } from "./later.js";
import "../leaving.js";
import "../menu/menu.js";
import "../menu/maps.js";
import "../menu/first_pictures.js";
import "../menu/match.js";
import "../menu/room.js";
import "../menu/settings.js";
import { notify } from "../widgets/notices.js";
import "../race/held_keys.js"; // Two of the later parts share it, and the next.
import "../race/times.js";
import { TOKEN_KEY, identityToken, savedSettings } from "../remembered.js";
import "../hud/scoreboard.js";
import "../hud/signs.js";
import * as screens from "../screens.js";
import "../audio/sound.js";
import "../hud/tags.js";
import * as frame from "../frame.js";

const NO_WEBGL =
  "Qek needs WebGL, and this browser does not offer it. Turn on hardware acceleration in the " +
  "browser's settings, or try a current Firefox or Chromium.";

/** @param {string} message */
function giveUp(message) {
  document.exitPointerLock?.();
  byId("splash").hidden = false;
  setText(byId("splash-text"), message);
}

/** @param {unknown} error */
function onCrash(error) {
  giveUp(
    `Qek has crashed (${error instanceof Error ? error.message : error}). Reload the page to carry on.`,
  );
}

function followReducedMotion() {
  const tell = () => core.call("reduce_motion", reducedMotion.matches);
  reducedMotion.addEventListener("change", tell);
  tell();
}

async function start() {
  // index.html has said which file is missing.
  if ("broken" in document.documentElement.dataset) return;
  // A phone's first menu is laid out for it. If that fails, watchDevices tries again.
  const layout = smallScreen.matches && fetchDevices().catch(() => {});
  if (!frame.makeContext()) return giveUp(NO_WEBGL);
  await Promise.all([core.load(), learnLayout(), layout]);
  core.call("load_settings", savedSettings(), identityToken());
  // First, so that its round trips pass while the shaders are compiled.
  const greeting = connection.start(linksToMap());
  if (!frame.startGameGraphics()) return giveUp(NO_WEBGL);
  // The first frame is slow, and the server can answer while it is drawn.
  await greeting;
  frame.run(onCrash);
  input.listen();
  watchDevices();
  followReducedMotion();
  files.listen();
  byId("splash").hidden = true;
  if (screens.current() === "loading") screens.open("menu");
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("storage", ({ key }) => key === TOKEN_KEY && connection.reconnect());
}

addEventListener(
  "error",
  ({ error, target }) => {
    if (error instanceof WebAssembly.RuntimeError) onCrash(error);
    if (target instanceof HTMLImageElement) notify("A picture did not load.", "error");
  },
  true,
);

// The manifest's address has no invite. Without a manifest, a home screen keeps this address whole.
if (hasInvite()) document.querySelector("[rel=manifest]")?.remove();

start().catch((error) => {
  giveUp(`Qek could not start (${error}). Reload the page to try again.`);
  throw error;
});
