// What players say, and the line that they type it on.

import * as core from "../core.js";
import * as screens from "../screens.js";
import { showCount } from "../widgets/counter.js";
import { byId, element, inputById, nameOf } from "../widgets/dom.js";
import { addFadingLine, notify } from "../widgets/notices.js";

const MAX_LINES = 8;
const input = inputById("chat-text");
let limit = Infinity;

const fits = () => showCount(input, byId("chat-count"), limit);

screens.add("chat", {
  element: byId("chat"),
  keepsPointer: true,
  onOpen: () => input.focus(),
  onClose: () => input.blur(),
});

byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!fits()) return notify(`A line of chat has at most ${limit} characters.`, "error");
  if (!input.value.trim() || core.call("ask_host", `say ${input.value}`)) input.value = "";
  else
    notify("There is no connection, so that was not sent. It is still in the chat line.", "error");
  fits();
  screens.resume();
});
input.addEventListener("input", fits);
core.on("settings", (settings) => (limit = settings.maxChatLength));

// A stray click or Tab must not take the keyboard away from the line.
input.addEventListener("blur", () => {
  if (screens.current() === "chat") setTimeout(() => input.focus());
});

core.on("room_left", () => {
  byId("chat-log").replaceChildren();
  input.value = "";
  fits();
});

/** @param {string} text of the page's own, to show among the host's news */
export function showNews(text) {
  addFadingLine(byId("chat-log"), element("li", { className: "news" }, text), MAX_LINES);
}

core.on("notice", ({ kind, from, text }) => {
  if (kind === "answer" || kind === "error") {
    // The console prints these itself.
    if (screens.current() !== "console") notify(text, kind === "error" ? "error" : "info");
    return;
  }
  const speaker = from ? [nameOf(from), " "] : [];
  const line = element("li", { className: kind }, ...speaker, element("bdi", {}, text));
  addFadingLine(byId("chat-log"), line, MAX_LINES);
});
