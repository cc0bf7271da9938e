// Opens what the address's fragment holds or names. docs/links.md lists the kinds.

import { linked, linksToMap, setOfflineFlag } from "../address.js";
import * as core from "../core.js";
import { fetchAndWatch } from "../menu/replays.js";
import { followRoom } from "../net/connection.js";
import { isStaticHosting } from "../net/hosting.js";
import { isOffline, onStatus, state } from "../net/status.js";
import { onKeep } from "../offline/kept_maps.js";
import { askOfflineHost } from "../offline/questions.js";
import { visit } from "../offline/visit.js";
import { fetchRecord } from "../race/records.js";
import { clearLink } from "../viewer/link.js";
import { fetchViewer, watch } from "../viewer/viewer.js";
import { showDialog } from "../widgets/dialog.js";
import { element } from "../widgets/dom.js";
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
    const [run, hasViewer] = await Promise.all([
      askOfflineHost("open_link", link, true),
      fetchViewer(),
    ]);
    if (hasViewer) await watch(`${run.text}.qekr`, run.content, { isLinked: true });
  },
  async record(text) {
    const recordId = firstWord(text);
    await watch(`${recordId}.qekr`, await fetchRecord(recordId), { isLinked: true, recordId });
  },
  async mapdata(text) {
    const map = await askOfflineHost("open_link", await unpack(text), false);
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
  leaveRoomIfRefused();
  await OPENERS[kind](linked().get(kind) ?? "").catch(({ message }) => {
    const reason = `${message[0].toUpperCase()}${message.slice(1)}`.replace(/\.?$/, ".");
    showDialog("This link cannot be opened", [element("p", {}, reason)]);
  });
}

// A run needs no room, and the one that it came from may be gone or on another server.
function leaveRoomIfRefused() {
  const rest = linked();
  if (state !== "refused" || !rest.has("room") || !(rest.has("run") || rest.has("record"))) return;
  rest.delete("room");
  history.replaceState(null, "", `#${rest}`);
  followRoom();
}

/** A reload is then to resume the offline game, and not to open the link's map afresh. */
async function forgetLinkedMap() {
  if (!linkedMap || !linksToMap()) return;
  clearLink();
  if (!(await isStaticHosting()) && isOffline()) setOfflineFlag(true);
}

core.on("match", ({ map }) => map && map !== linkedMap && forgetLinkedMap());
onKeep((name) => name === linkedMap && forgetLinkedMap());
// After the other listeners have heard of this status.
onStatus(() => queueMicrotask(leaveRoomIfRefused));
