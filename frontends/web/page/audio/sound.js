// Plays the game's sounds, from the first click or key on: browsers allow none before.

import * as core from "../core.js";
import { Mixer } from "./mixer.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {Mixer | undefined} */
let mixer;
let volume = 0;

export function wake() {
  if (!window.AudioContext) return;
  context ??= new AudioContext();
  mixer ??= new Mixer(context);
  mixer.setVolume(volume);
  // Safari also has the state "interrupted".
  if (context.state !== "running") context.resume();
}

addEventListener("pointerup", wake, { capture: true });
addEventListener("keyup", wake, { capture: true });

core.on("settings", (settings) => {
  volume = settings.volume;
  mixer?.setVolume(volume);
});

/**
 * A suspended context would save up its sounds, and play them all at once on waking.
 * @param {Int32Array} cue
 */
function play(cue) {
  if (volume === 0 || context?.state !== "running") return;
  mixer?.play({ voice: cue[0], right: cue[1], up: cue[2], behind: cue[3], strength: cue[4] / 100 });
}

core.borrow("sound", play);
core.viewer.borrow("sound", play);
