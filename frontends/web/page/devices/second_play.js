// On an upright screen the open tab lies below Play. While that is out of view, another stands in.

import * as core from "../core.js";
import { byId, element, setText } from "../widgets/dom.js";

const play = /** @type {HTMLButtonElement} */ (byId("play"));
const standIn = element("button", { id: "second-play", className: "primary" });
standIn.addEventListener("click", () => play.click());
byId("menu").append(standIn);

function copyPlay() {
  standIn.disabled = play.disabled;
  setText(standIn, play.textContent ?? "");
}

copyPlay();
// After the menu has relabelled Play.
core.on("vitals", copyPlay);
new IntersectionObserver(
  (entries) => standIn.classList.toggle("needed", (entries.at(-1)?.intersectionRatio ?? 1) < 0.5),
  { threshold: 0.5 },
).observe(play);
