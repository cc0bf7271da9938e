// Which room the menu is in, and the ways to the Rooms and Players tabs, which are fetched later.

import { MAIN_ROOM, linkedRoom } from "../address.js";
import { byId, setText } from "../dom.js";
import { people } from "../later.js";
import { goToRoom, onStatus } from "../net/connection.js";
import { showTab, tabFor } from "./tabs.js";

const TABS = ["rooms", "players"];

for (const name of TABS) tabFor(name).addEventListener("click", people);
byId("new-room").addEventListener("click", async () => (await people())?.newRoom());
byId("to-main-room").addEventListener("click", () => goToRoom(MAIN_ROOM));

onStatus(({ state }) => {
  const hasNoServer = state === "offline" || state === "no_host";
  byId("room").hidden = hasNoServer;
  setText(byId("room-name"), linkedRoom());
  byId("to-main-room").hidden = hasNoServer || linkedRoom() === MAIN_ROOM;
  for (const name of TABS) {
    tabFor(name).hidden = hasNoServer;
    if (hasNoServer && !byId(`${name}-tab`).hidden) showTab("maps");
  }
});
