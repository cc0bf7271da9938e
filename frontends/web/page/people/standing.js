// A mute or a revocation, for whoever is under it: in the menu, and above the line of chat.

import { follow } from "../net/heard.js";
import { byId, element } from "../widgets/dom.js";
import { showChildren } from "../widgets/lists.js";
import { sentence } from "../widgets/words.js";

const inMenu = element("div", { id: "own-sanctions", role: "status" });
const inChat = element("div", { id: "own-mute" });
byId("room").after(inMenu);
byId("chat").prepend(inChat);

/** @param {(string | undefined)[]} texts */
const warnings = (...texts) =>
  texts.flatMap((text) => (text ? element("p", { className: "caution" }, sentence(text)) : []));

follow("standing", (standing) => {
  showChildren(inMenu, warnings(standing?.muted, standing?.revoked));
  showChildren(inChat, warnings(standing?.muted));
});
