// The menu's Replays tab: the server's finished recordings, and links to moments in them.

import { roomParameter } from "../address.js";
import * as core from "../core.js";
import * as files from "../files.js";
import { MAX_RECORDING_MEBIBYTES } from "../loading/cues.js";
import * as hosting from "../net/hosting.js";
import { identityToken } from "../remembered.js";
import * as screens from "../screens.js";
import { linkedName } from "../viewer/link.js";
import { fetchViewer, watch } from "../viewer/viewer.js";
import { byId, element, setText } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { isAdmin } from "./admin.js";
import { untilJoined } from "./joining.js";
import { tabFor } from "./tabs.js";

const UNAUTHORIZED = 401;
const NOT_FOUND = 404;
const MAX_LISTED = 200;
/** The server's name for the recording that it is writing. */
const CURRENT = "current";
/** On that recording, the name that it will have once it is finished. */
const NAME_HEADER = "Qek-Recording";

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

/** Kept only until the page is closed. */
let bearer = "";

/**
 * Asks in the address's room. Gives nothing if the server cannot be reached.
 * @param {string} path
 */
async function ask(path) {
  const address = roomParameter() ? `${path}?${roomParameter()}` : path;
  /** @param {string} secret */
  const askWith = (secret) =>
    hosting.ask(address, secret ? { Authorization: `Bearer ${secret}` } : {});
  const answer = await askWith(bearer);
  if (answer?.status !== UNAUTHORIZED || bearer) return answer;
  // An admin needs no password. Anyone else's token would count as a wrong guess at it.
  await untilJoined();
  return isAdmin() ? askWith(identityToken()) : answer;
}

// Static hosting answers for a missing file with an error, with a page, or as S3 does, with XML.
/** @param {Response} answer */
const isMissing = (answer) =>
  answer.status === NOT_FOUND ||
  hosting.hasType(answer, "xml") ||
  (answer.ok && hosting.hasType(answer, "html"));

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
export async function refresh() {
  const room = roomParameter();
  const answer = await ask("recordings");
  if (room !== roomParameter()) return false;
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
  else setText(note, "None yet. The match that is being played is on the Match tab.");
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
  return hosting.reasonOf(answer);
}

/**
 * The server knows the recording that it is writing only as CURRENT.
 * @param {string} name
 */
async function askForRecording(name) {
  const answer = await ask(`recordings/${encodeURIComponent(name)}`);
  if (answer?.status !== NOT_FOUND || name === CURRENT) return answer;
  const current = await ask(`recordings/${CURRENT}`);
  if (current?.headers.get(NAME_HEADER) === name) return current;
  current?.body?.cancel();
  return answer;
}

/** @param {string} name */
export async function fetchAndWatch(name) {
  const answer = await askForRecording(name);
  if (answer?.status === UNAUTHORIZED) return tabFor("replays").click();
  if (!answer || isMissing(answer)) {
    const missing = `${name} is not on this server. If you have the file, drop it here.`;
    return notify(
      name === CURRENT ? "The server has no recording of this match." : missing,
      "error",
    );
  }
  if (!answer.ok) return notify(`${name}: ${await hosting.reasonOf(answer)}`, "error");
  if (Number(answer.headers.get("content-length")) > MAX_RECORDING_MEBIBYTES << 20) {
    return notify(`${name} is larger than ${MAX_RECORDING_MEBIBYTES} MiB.`, "error");
  }
  const content = await answer.arrayBuffer().catch(() => undefined);
  if (!content) return notify(`${name} did not arrive whole.`, "error");
  if (!(await fetchViewer())) return;
  // A slow download must not interrupt someone who has gone to play.
  if (!["menu", "viewer"].includes(screens.current())) return;
  const finalName = answer.headers.get(NAME_HEADER) ?? undefined;
  watch(name, new Uint8Array(content), { finalName });
}

export function watchCurrent() {
  return fetchAndWatch(CURRENT);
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
core.on("room_left", () => {
  list.replaceChildren();
  if (!byId("replays-tab").hidden) refresh();
});
unlock.addEventListener("submit", async (event) => {
  event.preventDefault();
  bearer = encodeURIComponent(password.value);
  password.value = "";
  if ((await refresh()) && linkedName()) fetchAndWatch(linkedName());
});
