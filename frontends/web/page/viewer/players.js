// The recording's players: whose eyes to watch through, their keys, and who killed whom.

import { viewer } from "../core.js";
import { makeHeldKeys } from "../race/held_keys.js";
import { element, nameOf, setText } from "../widgets/dom.js";
import { shown } from "./model.js";

const KILL_FEED_SECONDS = 5;
const KILL_FEED_LINES = 4;

export const playerList = element("div", { id: "viewer-players" });
export const killFeed = element("ol", { id: "viewer-kills" });

const health = element("b");
const speed = element("b");
const keys = makeHeldKeys("viewer-keys");
export const eyes = element(
  "div",
  { id: "viewer-eyes" },
  element("p", {}, health, "Health"),
  keys.element,
  element("p", {}, speed, "Speed"),
);

/** @type {Map<number, HTMLButtonElement>} Kept, so that a click outlives a change of score. */
const buttons = new Map();
let shownKills = "";

function showPlayers() {
  for (const [id, button] of buttons) {
    if (shown.players.some((player) => player.id === id)) continue;
    button.remove();
    buttons.delete(id);
  }
  for (const player of shown.players) {
    const onclick = () => viewer.call("follow", player.id);
    const button = buttons.get(player.id) ?? playerList.appendChild(element("button", { onclick }));
    buttons.set(player.id, button);
    button.replaceChildren(
      nameOf(player),
      element("span", {}, `${player.frags} / ${player.deaths}`),
    );
    button.classList.toggle("away", !player.isAlive);
    button.style.order = String(player.id);
  }
}

/** @param {import("./model.js").Moment} moment */
function showEyes({ followed, player }) {
  for (const [id, button] of buttons) button.setAttribute("aria-current", String(id === followed));
  eyes.hidden = !player;
  if (!player) return;
  setText(health, player.health);
  setText(speed, player.speed);
  keys.show(player.held);
}

// Worked out from the timeline, so it is right after a seek too.
function showKills() {
  const { tick } = shown.moment;
  const since = tick - KILL_FEED_SECONDS * shown.recording.ticksPerSecond;
  const kills = shown.recording.marks
    .filter((mark) => mark.kind === "kill" && mark.tick > since && mark.tick <= tick)
    .slice(-KILL_FEED_LINES);
  if (JSON.stringify(kills) === shownKills) return;
  shownKills = JSON.stringify(kills);
  const named = (/** @type {number} */ id) =>
    nameOf(shown.players.find((player) => player.id === id) ?? { name: `#${id}`, colour: "" });
  killFeed.replaceChildren(
    ...kills.map(({ player, victim }) =>
      player === victim
        ? element("li", {}, named(victim), " died")
        : element("li", {}, named(player), " fragged ", named(victim)),
    ),
  );
}

viewer.on("recording", () => {
  shownKills = "";
  keys.relabel();
});
viewer.on("players", showPlayers);
viewer.on("moment", (moment) => {
  showEyes(moment);
  showKills();
});
