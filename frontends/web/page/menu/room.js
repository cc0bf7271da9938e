// Which room the menu is in, the ways out of it and back, and those to the Rooms and Players tabs,
// which are fetched later.

import { MAIN_ROOM, linkedRoom } from "../address.js";
import { showNews } from "../hud/chat.js";
import { extras, people } from "../loading/later.js";
import { goOffline, goOnline, goToRoom } from "../net/connection.js";
import { isStaticHosting } from "../net/hosting.js";
import { isOffline, onStatus, state } from "../net/status.js";
import { lastCourse } from "../offline/last_course.js";
import { byId, setText } from "../widgets/dom.js";
import { showTab, tabFor } from "./tabs.js";

const TABS = ["rooms", "players"];

let hasBeenOnline = false;

async function playOffline() {
  const wasOffline = isOffline();
  await goOffline();
  const course = !wasOffline && state === "offline" && (await lastCourse);
  if (course) (await extras())?.playCopy(course);
}

for (const name of TABS) tabFor(name).addEventListener("click", people);
byId("new-room").addEventListener("click", async () => (await people())?.newRoom());
byId("to-main-room").addEventListener("click", () => goToRoom(MAIN_ROOM));
byId("go-online").addEventListener("click", goOnline);
for (const id of ["go-offline", "play-offline"]) byId(id).addEventListener("click", playOffline);

onStatus(async ({ reason }) => {
  hasBeenOnline ||= state === "online";
  const hasLeft = hasBeenOnline && isOffline();
  setText(byId("room-label"), hasLeft ? "You left" : "Room");
  setText(byId("room-name"), linkedRoom());
  if (hasLeft && state === "offline") {
    showNews(`You have left the room ${linkedRoom()}. Play online, in the menu, goes back.`);
  }
  // Only a server that gave a reason is there to try another room on.
  byId("to-main-room").hidden = isOffline() || !reason || linkedRoom() === MAIN_ROOM;
  byId("go-online").hidden = !isOffline();
  byId("go-offline").hidden = byId("new-room").hidden = isOffline();
  for (const name of TABS) {
    tabFor(name).hidden = isOffline();
    if (isOffline() && !byId(`${name}-tab`).hidden) showTab("maps");
  }
  byId("room").hidden = isOffline() && !hasBeenOnline;
  if (byId("room").hidden && !(await isStaticHosting())) byId("room").hidden = false;
});
