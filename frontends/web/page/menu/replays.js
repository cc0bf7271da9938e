// The menu's Replays tab: the server's finished recordings, and links to moments in them.

import { byId, element, setText } from "../dom.js";
import * as files from "../files.js";
import { notify } from "../notices.js";
import * as screens from "../screens.js";
import { MAX_RECORDING_MEBIBYTES, fetchViewer, watch } from "../viewer/viewer.js";
import { linkedName } from "../viewer/link.js";

const UNAUTHORIZED = 401;
const NOT_FOUND = 404;
const MAX_LISTED = 200;

/** @typedef {{ name: string, bytes: number, modified: number }} Listed */

const note = element("p", { id: "replays-note", role: "status" });
const list = element("div", { id: "replays" });
const password = element("input", {
  id: "replays-password",
  type: "password",
  placeholder: "Admin password",
  ariaLabel: "Admin password",
  autocomplete: "current-password",
});
const unlock = element(
  "form",
  { id: "replays-unlock", hidden: true },
  password,
  element("button", {}, "Unlock"),
);
const tab = /** @type {HTMLElement} */ (document.querySelector('[data-tab="replays"]'));

/** Kept only until the page is closed. */
let bearer = "";

/**
 * Gives nothing if the server cannot be reached.
 * @param {string} path
 */
function ask(path) {
  const headers = new Headers(bearer ? { Authorization: `Bearer ${bearer}` } : {});
  return fetch(path, { headers, cache: "no-store" }).catch(() => undefined);
}

// Static hosting answers for a missing file with an error, or with a page.
/** @param {Response} answer */
const isMissing = (answer) =>
  answer.status === NOT_FOUND || Boolean(answer.headers.get("content-type")?.includes("html"));

/** @param {Listed} recording */
function rowFor({ name, bytes, modified }) {
  const when = new Date(modified * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const details = element("span", {}, `${when} · ${size}`);
  return element("button", { onclick: () => fetchAndWatch(name) }, element("b", {}, name), details);
}

/** @returns {Promise<boolean>} whether the server gave its list */
async function refresh() {
  const answer = await ask("recordings");
  unlock.hidden = answer?.status !== UNAUTHORIZED;
  if (!answer?.ok || isMissing(answer)) {
    list.replaceChildren();
    setText(note, await explain(answer));
    // Or every look at this tab would count as another wrong guess.
    if (answer) bearer = "";
    return false;
  }
  /** @type {Listed[]} */
  const recordings = await answer.json();
  list.replaceChildren(...recordings.slice(0, MAX_LISTED).map(rowFor));
  if (recordings.length > MAX_LISTED)
    setText(note, `The newest ${MAX_LISTED} of ${recordings.length}.`);
  else if (recordings.length > 0) setText(note, "");
  else
    setText(note, "None yet. A recording is finished when the last player leaves, and every hour.");
  return true;
}

/** @param {Response | undefined} answer */
async function explain(answer) {
  if (!answer) return "The server cannot be reached.";
  if (answer.status === UNAUTHORIZED) {
    return bearer
      ? "That is not the password."
      : "This server's recordings need its admin password.";
  }
  if (isMissing(answer)) return "There is no server here. Save an offline game from the Match tab.";
  return answer.text();
}

/** @param {string} name */
async function fetchAndWatch(name) {
  const answer = await ask(`recordings/${encodeURIComponent(name)}`);
  if (answer?.status === UNAUTHORIZED) return tab.click();
  if (!answer || isMissing(answer)) {
    return notify(`${name} is not on this server. If you have the file, drop it here.`, "error");
  }
  if (!answer.ok) return notify(`${name}: ${await answer.text()}`, "error");
  if (Number(answer.headers.get("content-length")) > MAX_RECORDING_MEBIBYTES << 20) {
    return notify(`${name} is larger than ${MAX_RECORDING_MEBIBYTES} MiB.`, "error");
  }
  const content = await answer.arrayBuffer().catch(() => undefined);
  if (!content) return notify(`${name} did not arrive whole.`, "error");
  if (!(await fetchViewer())) return;
  // A slow download must not interrupt someone who has gone to play.
  if (["menu", "viewer"].includes(screens.current())) watch(name, new Uint8Array(content));
}

/** Opens the moment that the address links to, if it does. */
export function openLinked() {
  if (linkedName()) fetchAndWatch(linkedName());
}

byId("replays-tab").append(
  element("h2", {}, "Replays"),
  note,
  unlock,
  list,
  element(
    "div",
    { className: "actions" },
    element("button", { onclick: files.choose }, "Open a file…"),
    element("span", {}, "or drop a recording or an edit log on the page"),
  ),
);
tab.addEventListener("click", refresh);
unlock.addEventListener("submit", async (event) => {
  event.preventDefault();
  bearer = encodeURIComponent(password.value);
  password.value = "";
  if (await refresh()) openLinked();
});
// Its keys are not the game's.
password.addEventListener("keydown", (event) => event.stopPropagation());
addEventListener("hashchange", openLinked);
