// Settings and identity, in localStorage. A browser may forbid it, and the game still runs.

import * as core from "./core.js";

const SETTINGS_KEY = "qek.settings";
export const TOKEN_KEY = "qek.token";
export const TOKEN_BYTES = 16;

/** @type {Map<string, string>} What the browser would not store lasts until the page is closed. */
const unstored = new Map();
let token = "";
/** @type {string[]} The settings as this tab last had them, and what was stored then. */
let knownLines = [];
let knownText = "";

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export function savedSettings() {
  return recall(SETTINGS_KEY);
}

/** Unlike the rest of Web Crypto, this works over plain http. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The secret that makes this browser the same player after a reconnection. */
export function identityToken() {
  const saved = recall(TOKEN_KEY);
  token = saved.length === 2 * TOKEN_BYTES ? saved : token || randomHex();
  if (token !== saved) remember(TOKEN_KEY, token);
  return token;
}

/**
 * Becomes another player, from the next connection on.
 * @param {string} next
 */
export function replaceToken(next) {
  remember(TOKEN_KEY, (token = next));
  reloadSettings();
}

function reloadSettings() {
  core.call("load_settings", savedSettings(), identityToken());
}

/**
 * Writes only the lines that this tab has changed, in case another has written since it last read.
 * @param {string[]} lines
 */
function saveSettings(lines) {
  const stored = savedSettings().split("\n");
  const kept = stored.filter((line) => lines.includes(line) || !knownLines.includes(line));
  const added = lines.filter((line) => !knownLines.includes(line));
  // A later line overrides an earlier one of the same setting.
  const isAsKnown = savedSettings() === knownText;
  remember(SETTINGS_KEY, (isAsKnown ? lines : [...kept, ...added]).join("\n"));
  if (!isAsKnown) reloadSettings();
}

core.on("settings", ({ encoded, isChanged }) => {
  const lines = encoded.split("\n");
  if (isChanged) saveSettings(lines);
  knownLines = lines;
  knownText = savedSettings();
});

addEventListener("storage", ({ key }) => {
  if ((key === SETTINGS_KEY || key === TOKEN_KEY) && knownLines.length > 0) reloadSettings();
});
