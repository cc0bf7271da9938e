// The room that the player is in: its link, how long it is kept, and what its admin can do with it.

import { MAIN_ROOM, addressOf, hasInvite, isLocal, linkedRoom, roomParameter } from "../address.js";
import * as core from "../core.js";
import { isAdmin } from "../menu/admin.js";
import { currentMap } from "../menu/maps.js";
import { goToRoom } from "../net/connection.js";
import { follow, heard } from "../net/heard.js";
import { hasOpenSocket, onStatus } from "../net/status.js";
import { isMe } from "../people/list.js";
import { hasRole } from "../people/roles.js";
import { makeAnswers } from "../widgets/answers.js";
import { button } from "../widgets/buttons.js";
import { copyField } from "../widgets/copy_field.js";
import { counted } from "../widgets/counted.js";
import { element, group, setText } from "../widgets/dom.js";
import { badge, note, showChildren } from "../widgets/lists.js";
import { notify } from "../widgets/notices.js";
import { sentence } from "../widgets/words.js";

export const answers = makeAnswers();

let shownRoom = "";
/** The room that this player has just asked to have deleted. */
let deleted = "";
/** @type {ReturnType<typeof copyField> | undefined} */
let link;

const title = group("badges");
const linkPlace = element("div");
const terms = note();
terms.id = "room-terms";
const listing = button("listing", "", () =>
  answers.run("room", heard.standing?.isListed ? "unlisted" : "listed"),
);
const deletion = group("grave", button("delete", "Delete room", deleteRoom));
const adminRow = group("buttons", listing, deletion);
const publishedName = element("input", {
  id: "publish-name",
  type: "text",
  ariaLabel: "The name to publish the map under",
  autocomplete: "off",
  spellcheck: false,
});
const publishing = element(
  "form",
  { className: "buttons", onsubmit: publish },
  element("label", { htmlFor: publishedName.id }, "Give every room this map, as"),
  publishedName,
  element("button", { name: "publish" }, "Publish"),
);

export const thisRoom = element(
  "section",
  { id: "this-room" },
  title,
  linkPlace,
  terms,
  adminRow,
  publishing,
);

export const copyRoomLink = () => link?.copy();

function deleteRoom() {
  const question = `Delete the room ${shownRoom}, with its maps and recordings? This cannot be undone.`;
  if (!confirm(question)) return;
  answers.run("deleteroom", shownRoom);
  deleted = shownRoom;
}

/** @param {SubmitEvent} event */
function publish(event) {
  event.preventDefault();
  answers.run("publish", publishedName.value);
}

/** @param {number} keptDays */
function describeTerms(keptDays) {
  return [
    keptDays ? `The room is kept until ${counted(keptDays, "day")} after its last visit.` : "",
    hasInvite() ? "The link includes this server's invite." : "",
    isLocal() ? "This address works only on this computer." : "",
  ]
    .join(" ")
    .trim();
}

// With no password everyone stands as the owner, but is listed as a player.
function mayDelete() {
  const me = heard.people?.people.find(isMe);
  return Boolean(me && (me.isRoomAdmin || hasRole("moderator", me.role)));
}

function show() {
  const { standing } = heard;
  thisRoom.hidden = !standing || standing.room === MAIN_ROOM;
  if (!standing) return;
  if (standing.room !== shownRoom) {
    shownRoom = standing.room;
    link = copyField(
      "room-link",
      "Send this link to bring others here",
      addressOf(roomParameter(shownRoom)),
    );
    linkPlace.replaceChildren(link.row);
    publishedName.value = "";
  }
  showChildren(title, [
    element("b", { className: "name" }, shownRoom),
    badge(standing.isListed ? "listed" : "unlisted"),
  ]);
  setText(terms, describeTerms(standing.keptDays));
  setText(listing, standing.isListed ? "Make it unlisted" : "List it");
  adminRow.hidden = !isAdmin();
  deletion.hidden = !mayDelete();
  publishing.hidden = !hasRole("moderator");
  publishedName.placeholder = currentMap;
}

// Whoever deleted the room needs no banner about it.
onStatus(({ state, reason }) => {
  const isDeleted = state === "refused" && deleted === linkedRoom();
  if (!hasOpenSocket()) deleted = "";
  if (!isDeleted) return;
  notify(sentence(reason));
  // After the other listeners have heard of this status.
  queueMicrotask(() => goToRoom(MAIN_ROOM));
});
follow("standing", show);
follow("people", show);
core.on("privileges", show);
core.on("match", () => (publishedName.placeholder = currentMap));
