// The console's log and input line. What the commands do is in C++.

import * as core from "../core.js";
import { keysOf } from "../input/keys.js";
import * as screens from "../screens.js";
import { byId, element, nameOf } from "../widgets/dom.js";

const MAX_LOG_ENTRIES = 1000;
/** The log follows new lines unless it is scrolled back further than this. */
const AT_END_PIXELS = 8;
const PIXELS_PER_WHEEL_LINE = 20;
/** What the console's key leaves behind on a layout where it is a dead key. */
const STRAY_ACCENT = /^[`^´¨~°]+/;

const log = element("ol", { id: "console-log", role: "log" });
const choices = element("p", { id: "console-choices" });
const input = element("input", {
  id: "console-text",
  type: "text",
  ariaLabel: "Console command",
  placeholder: "help lists the commands · Tab completes · Enter on an empty line closes",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
});
const form = element("form", {}, input);
const panel = element("section", { id: "console" }, log, choices, form);
byId("alerts").before(panel);

const isOpen = () => screens.current() === "console";

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

/**
 * @param {string} kind
 * @param {...(Node | string)} parts
 */
function print(kind, ...parts) {
  const follows = isOpen() && log.scrollHeight - log.scrollTop - log.clientHeight < AT_END_PIXELS;
  log.append(element("li", { className: kind }, ...parts));
  if (log.children.length > MAX_LOG_ENTRIES) log.firstElementChild?.remove();
  if (follows) scrollToEnd();
}

/**
 * The key types its character in the middle of a line, since on some layouts that is a letter.
 * @param {KeyboardEvent} event
 */
function isClosingKey(event) {
  const isAtStart = input.selectionStart === 0;
  return keysOf("console").includes(event.code) && isAtStart && !/^[a-z]$/i.test(event.key);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  Tab: () => core.call("console_complete", input.value.slice(0, input.selectionEnd ?? undefined)),
  ArrowUp: () => core.call("console_recall", input.value, true),
  ArrowDown: () => core.call("console_recall", input.value, false),
  PageUp: () => log.scrollBy(0, -log.clientHeight * 0.8),
  PageDown: () => log.scrollBy(0, log.clientHeight * 0.8),
  Escape: screens.goBack,
};

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (!isOpen() || event.isComposing) return;
  // Text selected in the log keeps the focus for Ctrl+C, and no longer.
  if (!event.ctrlKey && !event.metaKey) input.focus();
  if (isClosingKey(event)) {
    event.preventDefault();
    if (!event.repeat) screens.goBack();
  } else if (Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

/** @param {WheelEvent} event */
function onWheel({ deltaY, deltaMode }) {
  if (!isOpen() || !document.pointerLockElement) return;
  log.scrollBy(0, deltaMode === 0 ? deltaY : deltaY * PIXELS_PER_WHEEL_LINE);
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const lines =
    event.clipboardData
      ?.getData("text")
      .trim()
      .split(/\s*[\r\n]\s*/) ?? [];
  if (lines.length < 2) return;
  event.preventDefault();
  input.setRangeText(lines.join("; "), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
}

screens.add("console", {
  element: panel,
  keepsPointer: true,
  onOpen() {
    input.focus();
    input.select(); // so that typing replaces a line that was left unfinished
    scrollToEnd();
    core.call("list_maps");
  },
  onClose: () => input.blur(),
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const line = input.value.replace(STRAY_ACCENT, "");
  input.value = choices.textContent = "";
  if (!line.trim()) return screens.goBack();
  core.call("console_submit", line);
  scrollToEnd();
});
input.addEventListener("input", () => (choices.textContent = ""));
input.addEventListener("paste", onPaste);
// Before the game's listener, so that the key that opens the console does not also close it.
addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("wheel", onWheel);
addEventListener("resize", scrollToEnd);

const onclick = () => screens.open("console");
byId("tabs").append(element("button", { id: "open-console", onclick }, "Console"));

core.on("notice", ({ kind, from, text }) => {
  print(kind, ...(from ? [nameOf(from), " "] : []), element("bdi", {}, text));
});
core.on("console_echo", ({ line }) => print("echo", line));
core.on("console_clear", () => log.replaceChildren());
core.on("room_left", () => log.replaceChildren());
core.on("console_recalled", ({ line }) => (input.value = line));
core.on("console_completed", (completion) => {
  input.setRangeText(completion.line, 0, input.selectionEnd ?? 0, "end");
  choices.textContent = completion.choices.join("  ");
  scrollToEnd();
});
