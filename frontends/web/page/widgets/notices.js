// Short messages that show over every screen: the host's answers, refusals, and the page's own news.

import { byId, element } from "./dom.js";

const MAX_NOTICES = 3;
const list = byId("notices");

/**
 * @param {string} text
 * @param {"info" | "error"} [kind]
 */
export function notify(text, kind = "info") {
  withdraw(text);
  addFadingLine(list, element("li", { className: kind }, text), MAX_NOTICES);
}

/**
 * Takes a notice away, as when its text is shown elsewhere.
 * @param {string} text
 */
export function withdraw(text) {
  for (const old of [...list.children]) if (old.textContent === text) old.remove();
}

/**
 * Appends a line that leaves when its `expire` animation ends, or when newer ones crowd it out.
 * @param {HTMLElement} parent
 * @param {HTMLElement} line
 * @param {number} maxLines
 */
export function addFadingLine(parent, line, maxLines) {
  line.addEventListener("animationend", (event) => {
    if (event.animationName === "expire") line.remove();
  });
  parent.append(line);
  while (parent.children.length > maxLines) parent.firstElementChild?.remove();
}
