// The Web Worker that imports one map. It is served as importer.js, and import.js is its other end.

import { makeProgram } from "../bridge/program.js";

/** @import { Program } from "../bridge/program.js" */
/** @import { ImporterCalls, ImporterMessages, ImporterViews } from "../bridge/types.js" */
/**
 * @typedef {{ topic: "progress", percent: number }
 *   | { topic: "imported" } & ImporterMessages["imported"]
 *   | { topic: "refused" } & ImporterMessages["refused"]} FromImporter
 */

/** @type {Program<ImporterCalls, ImporterMessages, ImporterViews>} */
const importer = makeProgram();
/** @type {(message: FromImporter) => void} */
const post = (message) => postMessage(message);

importer.borrow("percent_done", ([percent]) => post({ topic: "progress", percent }));
importer.on("imported", (message) => post({ topic: "imported", ...message }));
importer.on("refused", (message) => post({ topic: "refused", ...message }));

/** @param {MessageEvent<{ name: string, content: Uint8Array }>} event */
async function onMessage({ data }) {
  try {
    // @ts-ignore Emscripten writes this file during the build.
    await importer.load("importer.wasm.lzma", () => import("../importer.js"));
    importer.call("import_file", data.name, data.content);
  } catch (error) {
    post({ topic: "refused", reason: `the importer failed (${error})` });
  }
}

addEventListener("message", onMessage);
