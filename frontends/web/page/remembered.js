// Settings and identity, in localStorage. A browser may forbid it, and the game still runs.

import * as core from "./core.js";

const SETTINGS_KEY = "qek.settings";
const TOKEN_KEY = "qek.token";
const TOKEN_BYTES = 16;

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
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
  } catch {
    // It lasts until the page is closed, which is what the user asked of their browser.
  }
}

export function savedSettings() {
  return recall(SETTINGS_KEY);
}

/** The secret that makes this browser the same player after a reconnection. */
export function identityToken() {
  const saved = recall(TOKEN_KEY);
  if (saved.length === 2 * TOKEN_BYTES) return saved;
  // Unlike the rest of Web Crypto, this works over plain http.
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember(TOKEN_KEY, token);
  return token;
}

core.on("settings", ({ encoded, isChanged }) => {
  if (isChanged) remember(SETTINGS_KEY, encoded);
});
