// A browser makes no click of a tap while another finger is down, as a thumb on the stick is. So the
// buttons of votes and banners are clicked from here during play.

import * as screens from "../screens.js";
import { byId } from "../widgets/dom.js";

const alerts = byId("alerts");
/** @type {Map<number, HTMLButtonElement>} By pointerId. */
const touched = new Map();

/** @param {EventTarget | null} target */
const buttonAt = (target) => (target instanceof Element ? target.closest("button") : null);

alerts.addEventListener("pointerdown", ({ pointerType, pointerId, target }) => {
  const button = buttonAt(target);
  if (button && pointerType === "touch" && screens.current() === "game")
    touched.set(pointerId, button);
});
// Or a lone finger would click twice.
alerts.addEventListener("touchstart", (event) => touched.size > 0 && event.preventDefault(), {
  passive: false,
});
addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
  const button = touched.get(pointerId);
  touched.delete(pointerId);
  if (button && button === buttonAt(document.elementFromPoint(clientX, clientY))) button.click();
});
addEventListener("pointercancel", ({ pointerId }) => touched.delete(pointerId));
