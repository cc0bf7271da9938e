// Bans, mutes and revocations, each with a button to lift it.

import { heard } from "../net/heard.js";
import { button } from "../widgets/buttons.js";
import { element, group } from "../widgets/dom.js";
import { badge, listItem, note, quoted, showChildren } from "../widgets/lists.js";
import { roughly } from "../widgets/words.js";
import { act } from "./commands.js";
import { SANCTIONED } from "./list.js";

/** @typedef {import("../bridge/types.js").GameMessages["people"]["sanctions"][number]} Sanction */

/** @param {Sanction} sanction */
function describe({ handle, name, kind, room, coversAddress, secondsLeft, reason, by }) {
  const terms = [
    secondsLeft ? `${roughly(secondsLeft)} left` : "for ever",
    room ? `in ${room}` : "in every room",
  ];
  const what = coversAddress ? `${SANCTIONED[kind]}, with address` : SANCTIONED[kind];
  return [
    group("badges", element("bdi", { className: "name" }, name), badge(what, "bad")),
    reason ? element("q", {}, quoted(reason)) : "",
    element("small", {}, `${handle} · ${terms.join(" · ")} · by `, quoted(by)),
  ];
}

/**
 * A person's sanctions of one kind share an item and a button, since one command lifts them all.
 * @param {Sanction[]} sanctions
 */
export function sanctionItems(sanctions) {
  /** @param {Sanction} sanction */
  const liftingOf = ({ kind, handle }) => `un${kind} ${handle}`;
  return [...new Set(sanctions.map(liftingOf))].map((command) => {
    const lifted = sanctions.filter((each) => liftingOf(each) === command);
    const label = lifted.length > 1 ? `Lift all ${lifted.length}` : "Lift";
    const about = group("titled", ...lifted.flatMap(describe));
    return listItem(
      command,
      about,
      button("lift", label, () => act(command)),
    );
  });
}

const list = element("ol", { id: "sanctions", className: "entries" });
const empty = note("Nobody is banned, muted or kept from editing.");

export const sanctions = {
  element: group("view", list, empty),
  show() {
    showChildren(list, sanctionItems(heard.people?.sanctions ?? []));
    empty.hidden = list.children.length > 0 || !heard.people;
  },
};
