// Starts the game. Most modules set themselves up as they are imported.

import "./chat.js";
import * as connection from "./connection.js";
import "./console.js";
import * as core from "./core.js";
import { byId, setText } from "./dom.js";
import "./editor.js";
import * as files from "./files.js";
import "./hud.js";
import * as input from "./input.js";
import "./menu.js";
import "./menu_maps.js";
import "./menu_match.js";
import { openLinked } from "./menu_replays.js";
import "./menu_settings.js";
import { identityToken, savedSettings } from "./remembered.js";
import "./scoreboard.js";
import * as screens from "./screens.js";
import "./sound.js";
import "./tags.js";
import * as frame from "./frame.js";

const NO_WEBGL =
  "Qek needs WebGL, and this browser does not offer it. Turn on hardware acceleration in the " +
  "browser's settings, or try a current Firefox or Chromium.";

/** @param {string} message */
function giveUp(message) {
  document.exitPointerLock?.();
  byId("splash").hidden = false;
  setText(byId("splash-text"), message);
}

async function start() {
  await core.load();
  core.call("start_page", savedSettings(), identityToken());
  if (!frame.start()) return giveUp(NO_WEBGL);
  input.listen();
  files.listen();
  byId("splash").hidden = true;
  if (screens.current() === "loading") screens.open("menu");
  connection.start();
  openLinked();
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    giveUp(`Qek has crashed (${error.message}). Reload the page to carry on.`);
  }
});

start().catch((error) => {
  giveUp(`Qek could not start (${error}). Reload the page to try again.`);
  throw error;
});
