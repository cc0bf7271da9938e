// Which of the menu's tabs is open.

import { pressed } from "../widgets/buttons.js";
import { byId } from "../widgets/dom.js";

const REFRESH_MS = 2000;

const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => tab.dataset.tab);

/** @param {string} name */
export function tabFor(name) {
  return tabs[tabs.findIndex((tab) => tab.dataset.tab === name)];
}

/** @param {string | undefined} name */
export function showTab(name) {
  for (const tab of tabs) {
    pressed(tab, tab.dataset.tab === name);
    byId(`${tab.dataset.tab}-tab`).hidden = tab.dataset.tab !== name;
  }
}

/**
 * Calls `refresh` whenever a tab comes into view, and then every two seconds until it leaves.
 * @param {string} name
 * @param {() => unknown} refresh
 */
export function refreshWhileShown(name, refresh) {
  let timer = 0;
  // A hidden element has no size, whether it is the tab or the whole menu that was closed.
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === 0) {
      clearInterval(timer);
      timer = 0;
    } else if (!timer) {
      timer = window.setInterval(() => document.hidden || refresh(), REFRESH_MS);
      refresh();
    }
  }).observe(byId(`${name}-tab`));
}

for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));
showTab("maps");
