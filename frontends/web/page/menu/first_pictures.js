// The menu opens on the Arenas tab, but on a course it turns to Records at once. So the arenas'
// pictures are not fetched until it is known that they will be seen.

import * as core from "../core.js";
import { onStatus } from "../net/status.js";
import { byId } from "../widgets/dom.js";

const tab = byId("maps-tab");
let hasMap = false;
let isCourse = false;

const allowPictures = () => tab.classList.remove("awaits-map");
const allowOnArena = () => hasMap && !isCourse && allowPictures();

// Each waits for the frame's other messages.
core.on("match", ({ map }) => {
  hasMap = Boolean(map);
  queueMicrotask(allowOnArena);
});
core.on("run", (run) => {
  isCourse = run.isCourse;
  queueMicrotask(allowOnArena);
});
onStatus(({ state }) => state === "online" || allowPictures());
// From then on they wait for the tab to be opened, as any lazy picture does.
new MutationObserver(allowPictures).observe(tab, { attributeFilter: ["hidden"] });
