// Which of the menu's tabs is open.

import { byId } from "../dom.js";

const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => tab.dataset.tab);

/** @param {string} name */
export function tabFor(name) {
  return tabs[tabs.findIndex((tab) => tab.dataset.tab === name)];
}

/** @param {string | undefined} name */
export function showTab(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", String(tab.dataset.tab === name));
    byId(`${tab.dataset.tab}-tab`).hidden = tab.dataset.tab !== name;
  }
}

for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));
showTab("maps");
