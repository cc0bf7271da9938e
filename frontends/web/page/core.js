// The two C++ programs that run on the page's own thread: the game, and the replay viewer.

import { makeProgram } from "./bridge/program.js";

/** @import { Program } from "./bridge/program.js" */
/** @import * as Types from "./bridge/types.js" */

/** @type {Program<Types.GameCalls, Types.GameMessages, Types.GameViews>} */
const game = makeProgram();
export const { call, on, borrow } = game;

/** Fetches and starts the game. */
export function load() {
  // @ts-ignore Emscripten writes this file during the build.
  return game.load("qek.wasm.lzma", () => import("./qek.js"));
}

/** @type {Program<Types.ViewerCalls, Types.ViewerMessages, Types.ViewerViews>} */
export const viewer = makeProgram();

/** @type {Promise<void> | undefined} */
let viewerLoading;

/** Fetches and starts the viewer, unless that has been done. After a failure it tries afresh. */
export function loadViewer() {
  viewerLoading ??= viewer
    // @ts-ignore Emscripten writes this file during the build.
    .load("viewer.wasm.lzma", () => import("./viewer.js"))
    .catch((error) => {
      viewerLoading = undefined;
      throw error;
    });
  return viewerLoading;
}
