// "Copy link", for a run or a map.

import { addressOf, hasInvite, isLocal, roomParameter } from "../address.js";
import * as core from "../core.js";
import * as files from "../files.js";
import { exportedMap } from "../net/exported_map.js";
import { isOffline } from "../net/status.js";
import { askOfflineHost } from "../offline/questions.js";
import { copyField } from "../widgets/copy_field.js";
import { showDialog } from "../widgets/dialog.js";
import { element } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { pack } from "./packing.js";

/** @typedef {{ name: string, content: Uint8Array<ArrayBuffer> }} File */

/**
 * @param {"run" | "map"} noun
 * @param {string | undefined} fragment nothing if it is too large for a link
 * @param {File} file to offer then
 * @param {string} [recordId] if the server has it
 */
function present(noun, fragment, file, recordId) {
  // So that whoever races the run does so in the room, and reaches its board.
  const room = noun === "run" && !isOffline() ? roomParameter() : "";
  const linkTo = (/** @type {string} */ rest) => addressOf(room ? `${room}&${rest}` : rest);
  const fields = [];
  if (fragment) fields.push(copyField("link-whole", `Holds the whole ${noun}`, linkTo(fragment)));
  if (recordId) {
    const label = "Short, while this server keeps the record";
    fields.push(copyField("link-short", label, linkTo(`record=${recordId}`)));
  }
  const notes = fragment ? [] : [`This ${noun} is too large for a link. Send the file instead.`];
  if (fields.length > 0 && room) notes.push("The link leads to this room.");
  if (fields.length > 0 && hasInvite()) {
    notes.push("The link includes this server's invite.");
  }
  if (fragment && isLocal()) {
    notes.push(
      "This address works only on this computer. Its part from # on works on any Qek site.",
    );
  }
  showDialog(
    `Link to this ${noun}`,
    [...notes.map((note) => element("p", {}, note)), ...fields.map(({ row }) => row)],
    [element("button", { id: "link-file", onclick: () => files.offer(file) }, "Download the file")],
  );
  fields[0]?.copy();
}

/** @param {Error} error */
const refuse = ({ message }) => notify(`There can be no link to it: ${message}.`, "error");

/**
 * @param {Promise<{ content: Uint8Array<ArrayBuffer> }>} link the host's answer
 * @param {File} recording
 * @param {string} [recordId] if the server has it
 */
export function copyRunLink(link, recording, recordId) {
  return link.then(async ({ content }) => {
    const text = await pack(content);
    present("run", text && `run=${text}`, recording, recordId);
  }, refuse);
}

export async function copyMapLink() {
  const map = await exportedMap();
  if (!map) return core.call("show_error", "There is no map until the connection is back.");
  await askOfflineHost("link_to_map", map.name, map.file).then(
    async ({ text: shipped, content }) => {
      const text = await pack(content);
      const fragment = shipped ? `map=${shipped}` : text && `mapdata=${text}`;
      present("map", fragment, { name: `${map.name}.qekmap`, content: map.file });
    },
    refuse,
  );
}
