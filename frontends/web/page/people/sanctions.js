// Bans, mutes and revocations, each with a button to lift it.

import { element } from "../dom.js";
import { act } from "./commands.js";
import { heard } from "./heard.js";
import { SANCTIONED } from "./list.js";
import { badge, button, group, listItem, note, quoted, showChildren } from "./parts.js";
import { roughly } from "./words.js";

/** @param {import("../bridge/types.js").GameMessages["people"]["sanctions"][number]} sanction */
export function sanctionItem({ handle, name, kind, room, coversAddress, secondsLeft, reason, by }) {
  const terms = [
    secondsLeft ? `${roughly(secondsLeft)} left` : "for ever",
    room ? `in ${room}` : "in every room",
  ];
  const what = coversAddress ? `${SANCTIONED[kind]}, with address` : SANCTIONED[kind];
  const about = group(
    "titled",
    group("badges", element("bdi", { className: "name" }, name), badge(what, "bad")),
    reason ? element("q", {}, quoted(reason)) : "",
    element("small", {}, `${handle} · ${terms.join(" · ")} · by `, quoted(by)),
  );
  return listItem(
    `${kind} ${handle} ${room}`,
    about,
    button("lift", "Lift", () => act(`un${kind}`, handle)),
  );
}

const list = element("ol", { id: "sanctions", className: "entries" });
const empty = note("Nobody is banned, muted or kept from editing.");

export const sanctions = {
  element: group("view", list, empty),
  show() {
    showChildren(list, heard.people?.sanctions.map(sanctionItem) ?? []);
    empty.hidden = list.children.length > 0 || !heard.people;
  },
};
