// What in the menu needs an admin, and the Log in tab.

import * as core from "../core.js";
import { mayConnect } from "../net/status.js";
import { byId, inputById } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { showTab, tabFor } from "./tabs.js";

const password = inputById("password");
let privileges = { isConnected: false, isAdmin: false };

export const isAdmin = () => privileges.isConnected && privileges.isAdmin;

/** Whether a connection is being made, and its privileges have yet to come. */
export const isJoining = () => !privileges.isConnected && mayConnect();

/**
 * If not, the player is told why. The host decides in the end, but in the console's words.
 * @param {string} deed such as "change the map"
 */
export function mayChange(deed) {
  if (!privileges.isConnected)
    notify(`There is no connection, so you cannot ${deed} now.`, "error");
  else if (!privileges.isAdmin)
    notify(`Only an admin can ${deed}. Choose Log in, in the menu.`, "error");
  return isAdmin();
}

/** @type {(deed: string, command: string) => void} */
export function askAsAdmin(deed, command) {
  if (mayChange(deed)) core.call("ask_host", command);
}

core.on("privileges", (next) => {
  privileges = next;
  tabFor("login").hidden = !next.isConnected || next.isAdmin;
  if (next.isAdmin && !byId("login-tab").hidden) showTab("maps");
});

byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!password.value.trim()) return;
  if (core.call("ask_host", `login ${password.value}`)) password.value = "";
  else mayChange("log in");
});
