// The audit trail, for everyone or for one person.

import * as core from "../core.js";
import { button } from "../widgets/buttons.js";
import { counted } from "../widgets/counted.js";
import { element, group, setText } from "../widgets/dom.js";
import { listItem, note, quoted } from "../widgets/lists.js";
import { ago, sentence } from "../widgets/words.js";

const EVERYONE = { handle: "", name: "" };

let subject = EVERYONE;

const heading = element("h3");
const everyone = button("everyone", "Show everyone", () => {
  openAudit();
  refresh.focus();
});
const refresh = button("refresh", "Refresh", () => core.call("ask_audit", subject.handle));
const list = element("ol", { id: "audit", className: "entries" });
const footnote = note();

export const audit = {
  element: group("view", group("bar-of-buttons", heading, everyone, refresh), list, footnote),
  // It stands still, so that it can be read.
  show() {},
};

/** @param {{ handle: string, name: string }} [person] */
export function openAudit(person = EVERYONE) {
  subject = person;
  heading.replaceChildren(
    ...(person.handle ? [quoted(person.name), ` ${person.handle}`] : ["Everyone"]),
  );
  everyone.hidden = !person.handle;
  list.replaceChildren();
  setText(footnote, "Waiting for the server…");
  core.call("ask_audit", person.handle);
}

core.on("audit", ({ handle, lines, keptDays, refusal }) => {
  if (handle !== subject.handle) return;
  const items = lines.map(({ secondsAgo, room, text }) =>
    listItem("", element("small", {}, ago(secondsAgo), element("br"), room), quoted(text)),
  );
  list.replaceChildren(...items);
  const kept = keptDays ? `The server keeps this for ${counted(keptDays, "day")}.` : "";
  setText(footnote, refusal ? sentence(refusal) : `${lines.length ? "" : "Nothing yet. "}${kept}`);
});
