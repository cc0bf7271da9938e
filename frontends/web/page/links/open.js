// Opens what the address's fragment holds or names. docs/links.md lists the kinds.

import { linked, linksToMap } from "../address.js";
import * as core from "../core.js";
import { element } from "../dom.js";
import { fetchAndWatch } from "../menu/replays.js";
import { askHost } from "../offline/questions.js";
import { fetchRecord } from "../race/records.js";
import { visit } from "../race/visit.js";
import { clearLink } from "../viewer/link.js";
import { fetchViewer, watch } from "../viewer/viewer.js";
import { showDialog } from "./dialog.js";
import { unpack } from "./packing.js";

/** The map that the address led to. */
let linkedMap = "";

/** @param {string} text without what a chat program took in after it */
const firstWord = (text) => /^[\w-]*/.exec(text)?.[0] ?? "";

/** @type {Record<string, (value: string) => Promise<unknown>>} */
const OPENERS = {
  replay: fetchAndWatch,
  async run(text) {
    const link = await unpack(text);
    const [run, hasViewer] = await Promise.all([askHost("open_link", link, true), fetchViewer()]);
    if (hasViewer) await watch(`${run.text}.qekr`, run.content, { isLinked: true });
  },
  async record(text) {
    const recordId = firstWord(text);
    await watch(`${recordId}.qekr`, await fetchRecord(recordId), { isLinked: true, recordId });
  },
  async mapdata(text) {
    const map = await askHost("open_link", await unpack(text), false);
    linkedMap = await visit(map.text, map.content);
  },
  async map(name) {
    linkedMap = await visit(firstWord(name).toLowerCase());
  },
};

export async function openLinked() {
  const kind = Object.keys(OPENERS).find((key) => linked().has(key));
  if (!kind || (kind === "map" && !linksToMap())) return;
  linkedMap = "";
  await OPENERS[kind](linked().get(kind) ?? "").catch(({ message }) => {
    const reason = `${message[0].toUpperCase()}${message.slice(1)}`.replace(/\.?$/, ".");
    showDialog("This link cannot be opened", [element("p", {}, reason)]);
  });
}

// Or a reload would go back to a map that the player has left.
core.on("match", ({ map }) => {
  if (linkedMap && map && map !== linkedMap && linksToMap()) clearLink();
});
