// The box that hands over a link, says what is wrong with one, or details an import.

import { element } from "./dom.js";

const dialog = element("dialog", { id: "link-dialog" });
// Or the game and the viewer would act on them.
for (const type of ["keydown", "keyup"]) {
  dialog.addEventListener(type, (event) => event.stopPropagation());
}
document.body.append(dialog);

/**
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {HTMLElement[]} [actions]
 */
export function showDialog(title, content, actions = []) {
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  const row = element("div", { className: "actions" }, ...actions, close);
  dialog.replaceChildren(element("h2", {}, title), ...content, row);
  if (!dialog.open) dialog.showModal();
}
