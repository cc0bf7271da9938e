// One person, and all that can be done about them.

import { isAdmin } from "../menu/admin.js";
import { heard } from "../net/heard.js";
import { button, pressed } from "../widgets/buttons.js";
import { element, group, setText } from "../widgets/dom.js";
import { note, showChildren } from "../widgets/lists.js";
import { act } from "./commands.js";
import { badgesOf, ignoreButton, isHere, isMe, whereabouts } from "./list.js";
import { hasRole } from "./roles.js";
import { sanctionItems } from "./sanctions.js";

/** @import { Person } from "./list.js" */

/** As the host reads them, and as they are shown. */
const DURATIONS = {
  "10m": "10 min",
  "1h": "1 hour",
  "1d": "1 day",
  "7d": "7 days",
  "30d": "30 days",
  forever: "For ever",
};
const USUAL_DURATION = "1h";
const USUAL_MINUTES = "10";

/** @type {Person | undefined} As last listed, since the list may drop them. */
let person;
let duration = USUAL_DURATION;

/** @type {(command: string, ...words: string[]) => void} */
const actOnThem = (command, ...words) => act(command, person?.handle ?? "", ...words);

const title = element("bdi", { className: "name" });
const details = element("small");
const badges = element("div");
const common = group("buttons");
const theirSanctions = element("ol", { className: "entries" });
const durations = element("div", { className: "buttons", role: "group", ariaLabel: "Duration" });
const reason = element("input", {
  id: "reason",
  type: "text",
  placeholder: "The reason, which they will see",
  ariaLabel: "Reason",
  autocomplete: "off",
});
const minutes = element("input", {
  id: "rollback-minutes",
  type: "number",
  min: "1",
  required: true,
});
const rights = group("buttons");
const nothingToDo = note();

// The duration is always given, so that a reason such as "2h of spam" is not taken for one.
/** @type {(command: string, label: string) => HTMLElement} */
const sanction = (command, label) =>
  button(command, label, () => actOnThem(command, duration, reason.value));
const kick = button("kick", "Kick", () => actOnThem("kick", reason.value));

/** @type {(heading: string, ...children: Node[]) => HTMLElement} */
const part = (heading, ...children) =>
  element("section", {}, element("h3", {}, heading), ...children);

const sanctionPart = part(
  "Sanction",
  durations,
  reason,
  group(
    "buttons grave",
    kick,
    sanction("mute", "Mute"),
    sanction("revoke", "Revoke editing"),
    sanction("banid", "Ban"),
    sanction("ban", "Ban with address"),
  ),
);
const inForcePart = part("In force", theirSanctions);
const rightsPart = part("Rights", rights);
const editsPart = part(
  "Their edits on this map",
  group(
    "buttons",
    element("label", {}, "The last ", minutes, " minutes"),
    button(
      "rollback",
      "Roll back",
      () => minutes.reportValidity() && actOnThem("rollback", minutes.value),
    ),
    button("unrollback", "Undo my last rollback", () => act("unrollback")),
  ),
);

function showDurations() {
  const choices = Object.entries(DURATIONS).map(([word, label]) => {
    const choice = button(word, label, () => {
      duration = word;
      showDurations();
    });
    return pressed(choice, word === duration);
  });
  showChildren(durations, choices);
}

/** @param {Person} shown */
function rightsButtons({ role, mayEdit }) {
  // Where there is no password, nobody is listed with a role, and there are none to give.
  const ownRole = heard.people?.people.find(isMe)?.role ?? "player";
  /** @type {[command: string, label: string, isOffered: boolean, isSo: boolean][]} */
  const offers = [
    ["grant", "Let them edit here", true, mayEdit],
    ["builder", "Make builder", hasRole("moderator", ownRole), role === "builder"],
    ["moderator", "Make moderator", hasRole("owner", ownRole), role === "moderator"],
    ["demote", "Demote", hasRole("moderator", ownRole), role === "player"],
  ];
  // One that has been used keeps its place, or a double click would land on the next.
  return offers
    .filter(([, , isOffered]) => isOffered)
    .map(([command, label, , disabled]) =>
      Object.assign(
        button(command, label, () => actOnThem(command)),
        { disabled },
      ),
    );
}

/**
 * @param {() => void} close
 * @param {(person: Person) => void} showAudit
 */
export function makePersonView(close, showAudit) {
  const back = button("back", "‹ Everyone", close);

  /** @param {Person} shown */
  function commonButtons(shown) {
    const mayVote = heard.people?.mayVote && isHere(shown) && !isMe(shown);
    return [
      isMe(shown) ? [] : ignoreButton(shown),
      mayVote ? button("vote", "Vote to kick", () => actOnThem("vote kick")) : [],
      hasRole("moderator") ? button("audit", "Audit trail", () => person && showAudit(person)) : [],
    ].flat();
  }

  function show() {
    if (!person) return;
    const { handle } = person;
    const listed = heard.people?.people.find((each) => each.handle === handle);
    const shown = (person = listed ?? { ...person, player: 0, room: "", secondsAway: 0 });
    setText(title, shown.name);
    setText(details, `${handle} · ${whereabouts(shown)}`);
    showChildren(badges, [badgesOf(shown)]);
    showChildren(common, commonButtons(shown));
    const against = heard.people?.sanctions.filter((each) => each.handle === handle) ?? [];
    showChildren(theirSanctions, sanctionItems(against));
    showChildren(rights, rightsButtons(shown));
    kick.disabled = !isHere(shown);
    sanctionPart.hidden = !shown.isOutranked;
    rightsPart.hidden = !shown.isOutranked;
    inForcePart.hidden = against.length === 0;
    editsPart.hidden = !shown.isOutranked && !(isMe(shown) && isAdmin());
    const isOutOfReach = isAdmin() && !shown.isOutranked && !isMe(shown);
    setText(nothingToDo, isOutOfReach ? "You do not outrank them, so you cannot act on them." : "");
  }

  /** @param {string} handle */
  function open(handle) {
    person = heard.people?.people.find((each) => each.handle === handle);
    duration = USUAL_DURATION;
    reason.value = "";
    minutes.value = USUAL_MINUTES;
    // An equal button would be kept, and ignore the last person.
    common.replaceChildren();
    showDurations();
  }

  const header = element("header", {}, group("titled", title, details), badges, back);
  // What grows comes last, so that no button moves from under the mouse.
  const parts = [header, common, nothingToDo, sanctionPart, editsPart, rightsPart, inForcePart];
  return {
    element: element("div", { id: "person", className: "view" }, ...parts),
    show,
    open,
    back,
  };
}
