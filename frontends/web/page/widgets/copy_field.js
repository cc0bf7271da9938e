// Text to copy, in a field with its own button.

import { element, setText } from "./dom.js";

/**
 * @param {string} id
 * @param {string} label
 * @param {string} text
 */
export function copyField(id, label, text) {
  const field = element("input", { id, type: "text", readOnly: true, value: text });
  const button = element("button", { onclick: copy }, "Copy");
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.focus();
    field.select();
    // Plain http on a LAN has no clipboard, but the older way works there just after a click.
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setText(button, isCopied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C");
  }
  const caption = element("label", { htmlFor: id }, label);
  return { row: element("div", { className: "copy-field" }, caption, field, button), copy };
}
