// "New room": joining a name that nobody has used creates it.

import { linkedRoom, rewriteFragment } from "../address.js";
import { element, setText } from "../dom.js";
import { currentMap } from "../menu/maps.js";
import { showTab } from "../menu/tabs.js";
import { goToRoom, mayConnect } from "../net/connection.js";
import { follow, heard } from "../people/heard.js";
import { button, group, note } from "../people/parts.js";
import { randomRoomName } from "./names.js";
import { copyRoomLink } from "./this_room.js";

const NOT_ALLOWED =
  "On this server only moderators can create rooms. Ask one for a room, or log in if you have the password.";

/** The room that was asked for, until the player is in it. */
let awaited = "";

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

export function newRoom() {
  showTab("rooms");
  if (heard.standing?.mayCreateRooms === false) {
    whyNot.scrollIntoView({ block: "nearest" });
    return void whyNot.animate({ color: ["var(--accent)", "var(--dim)"] }, 1500);
  }
  // The second click of a double click would leave a room behind.
  if (awaited === linkedRoom() && mayConnect()) return;
  awaited = randomRoomName();
  goToRoom(
    awaited,
    `${currentMap && `&map=${currentMap}`}${unlisted.checked ? "&unlisted=1" : ""}`,
  );
}

follow("standing", (standing) => {
  const isForbidden = standing?.mayCreateRooms === false;
  create.disabled = unlisted.disabled = isForbidden;
  setText(whyNot, isForbidden ? NOT_ALLOWED : "");
  if (standing?.room !== awaited) return;
  awaited = "";
  rewriteFragment();
  copyRoomLink();
});
