// In the editor, who last changed what is under the crosshair.

import { follow } from "../net/heard.js";
import { byId, element } from "../widgets/dom.js";
import { ago } from "../widgets/words.js";

const REFRESH_MS = 20_000;
const DEEDS = { behind: "Changed by ", in_front: "Cleared in front by " };

/** @type {(import("../bridge/types.js").GameMessages["blame"] & { heardMs: number })[]} */
let known = [];
let timer = 0;

const lines = element("div", { id: "blame" });
byId("aim").append(lines);

function show() {
  lines.replaceChildren(
    ...known.map(({ side, name, handle, secondsAgo, heardMs }) => {
      const when = ago(secondsAgo + (performance.now() - heardMs) / 1000);
      const who = element("bdi", { className: "name" }, name);
      return element("p", {}, DEEDS[side], who, element("small", {}, ` ${handle}`), `, ${when}`);
    }),
  );
  clearTimeout(timer);
  if (known.length > 0) timer = window.setTimeout(show, REFRESH_MS);
}

follow("blame", (blame) => {
  known = known.filter(({ side }) => blame?.side === "in_front" && side === "behind");
  if (blame?.name) known.push({ ...blame, heardMs: performance.now() });
  show();
});
