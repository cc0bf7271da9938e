// Files that the game offers, and files dropped on the page.

import * as core from "./core.js";
import { byId, element } from "./widgets/dom.js";
import { notify } from "./widgets/notices.js";

/** How long the browser gets to start saving. */
const DOWNLOAD_LIFETIME_MS = 60_000;

/** @typedef {(name: string, content: Uint8Array) => void} Opener */
/** @typedef {Map<string, { open: Opener, maxBytes: number }>} Openers By extension. */

/** @type {Openers} */
const dropped = new Map();

/**
 * Says what to do with dropped files of some kinds.
 * @param {string[]} extensions in lower case, each with its dot
 * @param {number} maxMebibytes a larger file is refused unread
 * @param {Opener} open
 */
export function accept(extensions, maxMebibytes, open) {
  for (const extension of extensions)
    dropped.set(extension, { open, maxBytes: maxMebibytes << 20 });
}

/** Lets the user choose a file, which is then treated as if it had been dropped. */
export function choose() {
  chooseAmong(dropped);
}

/** @param {Openers} openers */
export function chooseAmong(openers) {
  const picker = element("input", { type: "file", accept: [...openers.keys()].join() });
  picker.addEventListener("change", () => openFiles(picker.files, openers));
  picker.click();
}

/**
 * @param {FileList | null | undefined} files
 * @param {Openers} openers
 */
async function openFiles(files, openers) {
  if (!files?.length) return;
  if (files.length > 1) return notify("Drop one file at a time.", "error");
  const [file] = files;
  const opener = openers.get(file.name.slice(file.name.lastIndexOf(".")).toLowerCase());
  if (!opener) {
    return notify(`${file.name} is not one of ${[...openers.keys()].join(" ")}`, "error");
  }
  if (file.size > opener.maxBytes) {
    return notify(`${file.name} is larger than ${opener.maxBytes >> 20} MiB.`, "error");
  }
  const content = await file.arrayBuffer().catch(() => undefined);
  if (content) opener.open(file.name, new Uint8Array(content));
  else notify(`${file.name} could not be read.`, "error");
}

export function listen() {
  const hint = byId("drop-hint");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = false;
  });
  hint.addEventListener("dragleave", () => (hint.hidden = true));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    hint.hidden = true;
    openFiles(event.dataTransfer.files, dropped);
  });
}

/** @param {{ name: string, content: Uint8Array<ArrayBuffer> }} file for the user to save */
export function offer({ name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

core.on("download", offer);
