// When the page is laid out for a phone, and how much of it the keyboard on the screen leaves in view.

import * as device from "../input/device.js";
import * as screens from "../screens.js";
import { byId, element } from "../widgets/dom.js";

const root = document.documentElement;

function chooseLayout() {
  root.classList.toggle("compact", device.smallScreen.matches || device.current() === "touch");
}

// That keyboard shrinks only the visual viewport, which an iPhone then also slides down the page.
function fitToVisibleArea() {
  const { offsetTop, height } = visualViewport ?? { offsetTop: 0, height: innerHeight };
  root.style.setProperty("--visible-top", `${offsetTop}px`);
  root.style.setProperty("--visible-height", `${height}px`);
  byId("console-log").lastElementChild?.scrollIntoView({ block: "nearest" });
  document.querySelector("input:focus")?.scrollIntoView({ block: "nearest" });
}

chooseLayout();
device.smallScreen.addEventListener("change", chooseLayout);
// Not as soon as a finger lands, or its target would move away from under it.
addEventListener("click", chooseLayout);
screens.onChange(chooseLayout);

fitToVisibleArea();
visualViewport?.addEventListener("resize", fitToVisibleArea);
visualViewport?.addEventListener("scroll", fitToVisibleArea);

// On an upright screen the open tab lies below the list of tabs.
byId("tabs").addEventListener("click", () => {
  if (root.classList.contains("compact") && innerHeight >= innerWidth)
    byId("tabs").scrollIntoView();
});

// These lines otherwise close only by a key.
const onclick = screens.goBack;
for (const id of ["chat-text", "console-text"]) {
  byId(id).enterKeyHint = "send";
  const close = element("button", { className: "close-line", type: "button", onclick }, "Close");
  byId(id).closest("form")?.append(close);
}
