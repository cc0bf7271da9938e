// The player's key, which is their identity token: showing it, and taking one from another browser.

import { reconnect } from "../net/connection.js";
import { heard } from "../net/heard.js";
import {
  TOKEN_BYTES,
  TOKEN_KEY,
  identityToken,
  recall,
  remember,
  replaceToken,
} from "../remembered.js";
import { button } from "../widgets/buttons.js";
import { copyField } from "../widgets/copy_field.js";
import { element, group } from "../widgets/dom.js";
import { listItem, note, showChildren } from "../widgets/lists.js";

/** A line for each key that this browser has had before: the key, then the handle that it had. */
const FORMER_KEY = "qek.former-tokens";
const KEY_DIGITS = 2 * TOKEN_BYTES;
/** Blanks, invisible characters, dashes and quotes, which a key picks up on its way. */
const PADDING = /[\s\p{Cf}\p{P}`]/gu;

const formerKeys = () =>
  recall(FORMER_KEY)
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "));

const secret = element("div");
const pasted = element("input", {
  id: "pasted-key",
  type: "text",
  placeholder: "Paste a key",
  ariaLabel: "A key from another browser",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
});
const outcome = element("div", { id: "key-outcome", className: "answers", role: "status" });
const formerList = element("ol", { id: "former-keys", className: "entries" });
const formerPart = element(
  "section",
  {},
  element("h3", {}, "Keys that this browser had before"),
  formerList,
);

/** @type {(kind: "answer" | "error", text: string) => void} */
const tell = (kind, text) => outcome.replaceChildren(element("p", { className: kind }, text));

function hideKey() {
  secret.replaceChildren(button("show-key", "Show my key", showKey));
}

function showKey() {
  const inFours = identityToken().replace(/.{4}(?=.)/g, "$& ");
  const { row } = copyField("own-key", "Your key", inFours);
  secret.replaceChildren(row);
  row.querySelector("button")?.focus();
}

/** @param {string} key */
function adopt(key) {
  const old = identityToken();
  if (key === old) return tell("answer", "That is the key that you are using.");
  const others = formerKeys().filter(([each]) => each !== key && each !== old);
  const lines = [[old, heard.standing?.handle ?? ""], ...others].map((words) => words.join(" "));
  remember(FORMER_KEY, lines.join("\n"));
  replaceToken(key);
  reconnect();
  hideKey();
  show();
  tell("answer", "You are now the player of that key. The one that it replaced is kept below.");
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const key = pasted.value.normalize("NFKC").replace(PADDING, "").toLowerCase();
  if (/[^0-9a-f]/.test(key))
    return tell("error", "That is not a key. A key has only digits and the letters a to f.");
  if (key.length !== KEY_DIGITS)
    return tell("error", `A key has ${KEY_DIGITS} characters, and that has ${key.length}.`);
  pasted.value = "";
  adopt(key);
}

function show() {
  // The list names no key, not even in its markup.
  const items = formerKeys().map(([, handle], index) =>
    listItem(
      `${index}`,
      group("titled", element("b", {}, handle ? `Player ${handle}` : "An earlier key")),
      button("use-again", "Use again", () => adopt(formerKeys()[index][0])),
    ),
  );
  showChildren(formerList, items);
  formerPart.hidden = items.length === 0;
}

const view = group(
  "view",
  note(
    "Your key is who you are on this server: your records, your rooms and your role. To be the same player in another browser, copy it here and paste it there.",
  ),
  element(
    "p",
    { className: "caution" },
    "Anyone who has your key can play as you. Keep it as you would a password.",
  ),
  secret,
  element(
    "section",
    {},
    element("h3", {}, "Use a key from another browser"),
    element(
      "form",
      { className: "buttons", onsubmit: onSubmit },
      pasted,
      element("button", { name: "use-key" }, "Use this key"),
    ),
    outcome,
  ),
  formerPart,
);

export const identity = { element: view, show };

hideKey();
// It is hidden again whenever it goes out of view, or another tab replaces it.
new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width > 0) return;
  hideKey();
  outcome.replaceChildren();
}).observe(view);
addEventListener("storage", ({ key }) => key === TOKEN_KEY && hideKey());
