// Makes a map from another game's file, in a Web Worker, and uploads it.

import * as core from "../core.js";
import { fetchOfThisBuild } from "../loading/same_build.js";
import { mayChange } from "../menu/admin.js";
import * as screens from "../screens.js";
import { showDialog } from "../widgets/dialog.js";
import { byId, element, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";

/** @import { FromImporter } from "./worker.js" */
/** @import { ImporterMessages } from "../bridge/types.js" */

const text = element("span");
const button = element("button", { onclick: dismiss });
const details = element("button", { name: "details" }, "Details");
const banner = element("p", { id: "import", className: "banner", hidden: true });
banner.append(text, details, button);
byId("notices").before(banner);

/** @type {Worker | undefined} Each import has its own, which gives back its memory when it ends. */
let worker;

/** Gives up the import that is under way, or takes away the last one's report. */
function dismiss() {
  worker?.terminate();
  worker = undefined;
  banner.hidden = true;
}

/** @type {(line: string, action: string) => void} */
function show(line, action) {
  setText(text, line);
  setText(button, action);
  details.hidden = true;
  banner.hidden = false;
}

/** @param {ImporterMessages["imported"]} imported */
function showReport({ title, summary, leftOut, warnings }) {
  // The marks keep a right-to-left title from reordering the sentence.
  show(`Imported \u2068${title}\u2069. It keeps its author's licence.`, "OK");
  details.hidden = false;
  details.onclick = () =>
    showDialog("The import", [
      element("p", {}, `It has ${summary}.`),
      ...warnings.map((warning) => element("p", {}, `Warning: ${warning}.`)),
      leftOut.length > 0 ? element("p", {}, "Left out:") : "",
      element("ul", {}, ...leftOut.map((each) => element("li", {}, each))),
    ]);
}

/**
 * @param {string} name of the file
 * @param {FromImporter} message
 */
function hear(name, message) {
  if (message.topic === "progress") return show(`Importing ${name}… ${message.percent}%`, "Cancel");
  dismiss();
  if (message.topic === "refused") return notify(`${name}: ${message.reason}`, "error");
  if (!mayChange("upload a map")) return;
  core.call("upload_map", name, message.file);
  showReport(message);
}

/** @type {(name: string, content: Uint8Array) => Promise<void>} */
export async function importMap(name, content) {
  const reason = await fetchOfThisBuild("importer.js").catch(({ message }) => message);
  if (reason) return hear(name, { topic: "refused", reason });
  dismiss();
  hear(name, { topic: "progress", percent: 0 });
  worker = new Worker("importer.js");
  worker.onmessage = ({ data }) => hear(name, data);
  worker.onerror = () => hear(name, { topic: "refused", reason: "importer.js did not load" });
  worker.postMessage({ name, content }, [content.buffer]);
}

// The map was meant for the room that it was dropped in.
core.on("room_left", dismiss);
// A report would be in the way of the game, from which its button cannot be reached.
screens.onChange((name) => {
  if (name === "game" && !worker) dismiss();
});
