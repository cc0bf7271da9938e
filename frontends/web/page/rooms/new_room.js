// "New room": joining a name that nobody has used creates it.

import { MAIN_ROOM, linkedRoom, rewriteFragment } from "../address.js";
import * as core from "../core.js";
import { isShipped } from "../menu/maps.js";
import { showTab } from "../menu/tabs.js";
import { goToRoom } from "../net/connection.js";
import { exportedMap } from "../net/exported_map.js";
import { follow, heard } from "../net/heard.js";
import { mayConnect } from "../net/status.js";
import { button } from "../widgets/buttons.js";
import { element, group, setText } from "../widgets/dom.js";
import { note } from "../widgets/lists.js";
import { randomRoomName } from "./names.js";
import { copyRoomLink } from "./this_room.js";

const NOT_ALLOWED =
  "On this server only moderators can create rooms. Ask one for a room, or log in if you have the password.";

/** The room that was asked for, until the player is in it. */
let awaited = "";
/** @type {Awaited<ReturnType<typeof exportedMap>>} The map that it is to start on. */
let wantedMap;
let isMapDue = false;

const create = button("new-room", "New room", newRoom);
create.className = "primary";
const unlisted = element("input", { id: "new-unlisted", type: "checkbox" });
const whyNot = note();
whyNot.id = "no-new-room";

export const newRoomRow = element(
  "section",
  {},
  group(
    "actions",
    create,
    element("label", {}, unlisted, "Unlisted: only for those with its link"),
  ),
  whyNot,
);

export async function newRoom() {
  showTab("rooms");
  if (heard.standing?.mayCreateRooms === false) {
    whyNot.scrollIntoView({ block: "nearest" });
    return void whyNot.animate({ color: ["var(--accent)", "var(--dim)"] }, 1500);
  }
  // The second click of a double click would leave a room behind.
  if (awaited === linkedRoom() && mayConnect()) return;
  wantedMap = await exportedMap();
  // Only these are sure to be in the library. Any other may be this room's alone.
  const isInLibrary = wantedMap && (linkedRoom() === MAIN_ROOM || isShipped(wantedMap.name));
  const map = isInLibrary ? `&map=${wantedMap?.name}` : "";
  awaited = randomRoomName();
  goToRoom(awaited, `${map}${unlisted.checked ? "&unlisted=1" : ""}`);
}

/** Once the new room has sent its map, uploads the wanted one if that differs. */
async function bringMap() {
  const wanted = isMapDue && wantedMap;
  if (!wanted || !core.call("is_ready")) return;
  isMapDue = false;
  wantedMap = undefined;
  const { name, file } = (await exportedMap()) ?? wanted;
  const isSame =
    file.length === wanted.file.length && file.every((byte, at) => byte === wanted.file[at]);
  if (name !== wanted.name || !isSame)
    core.call("upload_map", `${wanted.name}.qekmap`, wanted.file);
}

core.on("privileges", bringMap);
core.on("room_left", () => (isMapDue = false));

follow("standing", (standing) => {
  const isForbidden = standing?.mayCreateRooms === false;
  create.disabled = unlisted.disabled = isForbidden;
  setText(whyNot, isForbidden ? NOT_ALLOWED : "");
  if (standing?.room !== awaited) return;
  awaited = "";
  isMapDue = true;
  bringMap();
  rewriteFragment();
  copyRoomLink();
});
