// The menu's Players tab, which shows one of its views at a time.

import * as core from "../core.js";
import { isAdmin } from "../menu/admin.js";
import { refreshWhileShown } from "../menu/tabs.js";
import { follow, heard } from "../net/heard.js";
import { button, pressed } from "../widgets/buttons.js";
import { byId, element, group } from "../widgets/dom.js";
import { showChildren } from "../widgets/lists.js";
import { audit, openAudit } from "./audit.js";
import { answers } from "./commands.js";
import { identity } from "./identity.js";
import { makeList } from "./list.js";
import { makePersonView } from "./person.js";
import { hasRole } from "./roles.js";
import { sanctions } from "./sanctions.js";

const tab = byId("players-tab");
const choices = element("nav", { className: "buttons", ariaLabel: "Players" });

let openedHandle = "";

const list = makeList((handle) => {
  person.open((openedHandle = handle));
  open("person");
  person.back.focus();
});
const person = makePersonView(
  () => {
    open("list");
    const items = [...list.element.querySelectorAll("li")];
    items
      .find((item) => item.dataset.key === openedHandle)
      ?.querySelector("button")
      ?.focus();
  },
  (subject) => {
    openAudit(subject);
    open("audit");
    audit.element.querySelector("button")?.focus();
  },
);
const views = { list, person, sanctions, audit, identity };

/** @type {keyof views} */
let current = "list";

/** @param {keyof views} name */
function open(name) {
  current = name;
  answers.clear();
  show();
}

/** @type {(name: keyof views, label: string) => HTMLElement} */
function choice(name, label) {
  const choose = () => {
    if (name === "audit") openAudit();
    open(name);
  };
  return pressed(button(name, label, choose), name === (current === "person" ? "list" : current));
}

function show() {
  const offersSanctions = isAdmin();
  const offersAudit = hasRole("moderator");
  if ((current === "sanctions" && !offersSanctions) || (current === "audit" && !offersAudit))
    current = "list";
  const count = heard.people?.sanctions.length;
  showChildren(
    choices,
    [
      choice("list", "People"),
      offersSanctions ? choice("sanctions", count ? `Sanctions · ${count}` : "Sanctions") : [],
      offersAudit ? choice("audit", "Audit") : [],
      choice("identity", "Your key"),
    ].flat(),
  );
  for (const [name, view] of Object.entries(views)) view.element.hidden = name !== current;
  views[current].show();
}

const refresh = () => tab.offsetParent && core.call("ask_people");

tab.append(
  element("header", {}, element("h2", {}, "Players"), choices),
  group("views", ...Object.values(views).map((view) => view.element)),
  answers.box,
);
refreshWhileShown("players", refresh);
follow("people", show);
follow("standing", show);
core.on("privileges", () => {
  show();
  refresh();
});
core.on("room_left", () => open("list"));
