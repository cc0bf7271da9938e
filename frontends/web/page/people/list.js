// The Players tab's list: who is here, who is in other rooms, and who was here lately.

import { heard } from "../net/heard.js";
import { button, pressed } from "../widgets/buttons.js";
import { element, group } from "../widgets/dom.js";
import { badge, listItem, note, showChildren } from "../widgets/lists.js";
import { ago } from "../widgets/words.js";
import { act } from "./commands.js";

/** @typedef {import("../bridge/types.js").GameMessages["people"]["people"][number]} Person */

/** A shorter list is not worth searching. */
const SEARCH_FROM = 12;
export const SANCTIONED = { ban: "banned", mute: "muted", revoke: "may not edit" };

/** @param {Person} person */
export const isMe = ({ handle }) => handle === heard.standing?.handle;
/** @param {Person} person */
export const isHere = ({ player }) => player !== 0;

/** @param {Person} person */
export function whereabouts(person) {
  if (isHere(person)) return "here";
  if (person.room) return `in ${person.room}`;
  return person.secondsAway ? `left ${ago(person.secondsAway)}` : "not here";
}

/** @param {Person} person */
export function badgesOf(person) {
  const { role, isRoomAdmin, mayEdit, handle } = person;
  const sanctions = heard.people?.sanctions.filter((each) => each.handle === handle) ?? [];
  const isEditingOpen = heard.people?.people.every((each) => each.mayEdit);
  return group(
    "badges",
    isMe(person) ? badge("you") : "",
    role === "player" ? "" : badge(role, "staff"),
    isRoomAdmin ? badge("room admin", "staff") : "",
    role === "player" && !isRoomAdmin && mayEdit && !isEditingOpen ? badge("may edit") : "",
    ...[...new Set(sanctions.map(({ kind }) => SANCTIONED[kind]))].map((text) =>
      badge(text, "bad"),
    ),
  );
}

/** @param {Person} person */
export function ignoreButton({ handle, isIgnored }) {
  const toggle = () => act(isIgnored ? "unignore" : "ignore", handle);
  return pressed(button("ignore", isIgnored ? "Ignored" : "Ignore", toggle), isIgnored);
}

/** @param {(handle: string) => void} open shows one person */
export function makeList(open) {
  const search = element("input", {
    type: "text",
    placeholder: "Find a name",
    ariaLabel: "Find a name",
    autocomplete: "off",
    oninput: show,
  });
  const list = element("ol", { id: "people", className: "entries" });
  const empty = note();

  /** @param {Person} person */
  function itemFor(person) {
    const { handle, name } = person;
    const details = isHere(person) ? handle : `${handle} · ${whereabouts(person)}`;
    const opener = element(
      "button",
      { name: "open", className: "entry", onclick: () => open(handle) },
      group("titled", element("bdi", { className: "name" }, name), element("small", {}, details)),
      badgesOf(person),
    );
    return listItem(handle, opener, isMe(person) ? "" : ignoreButton(person));
  }

  /** @type {(heading: string, people: Person[]) => HTMLElement[]} */
  function section(heading, people) {
    if (people.length === 0) return [];
    return [
      listItem(heading, element("h3", {}, `${heading} · ${people.length}`)),
      ...people.map(itemFor),
    ];
  }

  function show() {
    // Someone with several tabs is listed for each.
    const all = [...new Map(heard.people?.people.map((each) => [each.handle, each])).values()];
    const wanted = search.value.trim().toLowerCase();
    const found = all.filter(({ name, handle }) =>
      `${name} ${handle}`.toLowerCase().includes(wanted),
    );
    search.hidden = all.length < SEARCH_FROM && !search.value;
    showChildren(list, [
      ...section("Here", found.filter(isHere)),
      ...section(
        "In other rooms",
        found.filter((person) => !isHere(person) && person.room),
      ),
      ...section(
        "Away",
        found.filter((person) => !isHere(person) && !person.room),
      ),
    ]);
    empty.hidden = found.length > 0;
    empty.textContent = heard.people ? "Nobody has that name." : "Waiting for the server…";
  }
  return { element: group("view", search, list, empty), show };
}
