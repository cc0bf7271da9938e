// The box that hands over a link, or says what is wrong with one.

import { element, setText } from "../dom.js";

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

/**
 * A link in a field, with its own Copy button.
 * @param {string} id
 * @param {string} label
 * @param {string} link
 */
export function linkField(id, label, link) {
  const field = element("input", { id, type: "text", readOnly: true, value: link });
  const button = element("button", { onclick: copy }, "Copy");
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.focus();
    try {
      await navigator.clipboard.writeText(link);
      setText(button, "Copied");
    } catch {
      // Plain http on a LAN has no clipboard.
      setText(button, "Press Ctrl+C");
    }
  }
  const row = element(
    "div",
    { className: "link" },
    element("label", { htmlFor: id }, label),
    field,
    button,
  );
  return { row, copy };
}
