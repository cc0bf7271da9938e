// Runs a tab's commands, and keeps the host's answers in view. A warning would fade too soon as a
// notice.

import * as core from "../core.js";
import { element } from "./dom.js";
import { withdraw } from "./notices.js";

/** @type {HTMLElement | undefined} The box of the tab that last ran a command. */
let listening;

export function makeAnswers() {
  const box = element("div", { className: "answers", role: "status" });
  const clear = () => box.replaceChildren();
  core.on("room_left", clear);

  /**
   * The host takes the line as one command, whatever is in it. Only the console splits one.
   * @param {(string | number)[]} words
   */
  function run(...words) {
    clear();
    listening = box;
    if (core.call("ask_host", words.join(" ").replace(/\s+/g, " ").trim())) return;
    box.append(
      element("p", { className: "error" }, "There is no connection, so that was not done."),
    );
  }
  return { box, run, clear };
}

core.on("notice", ({ kind, text }) => {
  const isInView = listening?.parentElement?.offsetParent;
  if (!isInView) listening = undefined;
  if (!listening || (kind !== "answer" && kind !== "error")) return;
  withdraw(text);
  listening.append(element("p", { className: kind }, text));
});
