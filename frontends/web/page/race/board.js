// A course's records: the menu's Records tab, and the top of them on the scoreboard.

import * as core from "../core.js";
import { ghostId, nameGhostsAfter } from "../hud/tags.js";
import { extras } from "../loading/later.js";
import { showTab, tabFor } from "../menu/tabs.js";
import { offlineWorker } from "../offline/current_game.js";
import * as screens from "../screens.js";
import { button, keepingFocus, pressed } from "../widgets/buttons.js";
import { byId, element, group, nameOf } from "../widgets/dom.js";
import { notify } from "../widgets/notices.js";
import { raceOffer } from "./make_race.js";
import { formatRunTime, formatSeconds, gapTo, medalOf, tableRow } from "./times.js";

/** @import { GameMessages } from "../bridge/types.js" */
/** @typedef {GameMessages["board"]["entries"][number]} Entry */

const SCOREBOARD_ENTRIES = 5;

/** @type {GameMessages["board"]} */
let board = { ranked: 0, entries: [], stages: [], medals: [], ghosts: [] };
/** @type {Pick<GameMessages["match"], "map" | "title" | "players">} */
let match = { map: "", title: "", players: [] };
let isCourse = false;
let allowsPractice = false;
/** Whether the player has raced since the menu last showed the records. */
let hasNews = true;

const content = element("div");
const topTimes = element("table", { id: "top-times", className: "times" });

/** @param {Error} error */
const refuse = ({ message }) => notify(`That run cannot be fetched: ${message}`, "error");

/**
 * With the player's own best beside it.
 * @param {Entry} entry
 */
async function watchEntry({ id, isOwn, rank }) {
  // One that is set aside is of a course that the own best may not finish.
  const own =
    isOwn || rank === 0 ? undefined : board.entries.find((entry) => entry.isOwn && entry.rank > 0);
  await (await extras())?.watchRecord(match.map, id, own?.id);
}

/** @param {Entry} entry */
const linkToEntry = async ({ id }) => (await extras())?.linkToRecord(match.map, id);
const checkCourse = async () => (await extras())?.checkCourse();
const copyMapLink = async () => (await extras())?.copyMapLink();

/** @param {Entry} entry */
function raceButton({ id }) {
  const slot = board.ghosts.find((ghost) => ghost.id === id)?.slot;
  const race = button("race", "Race", () => core.call("toggle_rival", id));
  pressed(race, slot !== undefined);
  race.disabled = slot === 0;
  if (slot === 0) race.title = "Your best always races you";
  return race;
}

/** @param {Entry} entry */
function cellsOf({ rank, medal, name, milliseconds }) {
  const named = element("bdi", { className: "name" }, name);
  return [rank || "–", medalOf(medal), named, formatRunTime(milliseconds)];
}

/**
 * The key lets the focus find the row again.
 * @type {(key: string, row: HTMLElement) => HTMLElement}
 */
function keyed(key, row) {
  row.dataset.key = key;
  return row;
}

/** @param {Entry} entry */
function entryRow(entry) {
  const actions = group(
    "buttons",
    button("watch", "Watch", () => watchEntry(entry).catch(refuse)),
    entry.rank > 0 ? raceButton(entry) : "",
    button("link", "Link", () => linkToEntry(entry).catch(refuse)),
  );
  return keyed(entry.id, tableRow(entry.isOwn ? "mine" : "", [...cellsOf(entry), actions]));
}

/** @type {(stage: GameMessages["board"]["stages"][number], index: number) => HTMLElement} */
function stageRow({ name, milliseconds, ownMilliseconds }, index) {
  const practise = button("practise", "Practise", () => {
    core.call("go_to_checkpoint", index - 1);
    screens.resume();
  });
  const cells = [
    index + 1,
    "",
    element("bdi", {}, name || "–"),
    name ? formatSeconds(milliseconds) : "",
    ownMilliseconds && ownMilliseconds > milliseconds ? gapTo(ownMilliseconds, milliseconds) : "",
    group("buttons", allowsPractice ? practise : ""),
  ];
  return keyed(`stage ${index}`, tableRow("", cells));
}

/** @param {GameMessages["board"]["ghosts"][number]} ghost */
function rivalRow(ghost) {
  const time = ghost.milliseconds === undefined ? "" : formatRunTime(ghost.milliseconds);
  const remove = button("remove", "Remove", () => core.call("drop_rival", ghost.slot));
  return keyed(
    `rival ${ghost.slot}`,
    tableRow("", ["", "", nameOf(ghost), time, group("buttons", remove)]),
  );
}

/** @param {GameMessages["match"]["players"][number]} player */
function racerRow(player) {
  const follow = button("watch", "Watch", () => {
    core.call("watch_player", player.id);
    screens.resume();
  });
  return keyed(
    `racer ${player.id}`,
    tableRow("", ["", "", nameOf(player), group("buttons", follow)]),
  );
}

/** @type {(id: string, heading: string, rows: HTMLElement[]) => HTMLElement[]} */
function part(id, heading, rows) {
  if (rows.length === 0) return [];
  return [element("h3", {}, heading), element("table", { id, className: "times" }, ...rows)];
}

function show() {
  const ranked = board.entries.filter((entry) => entry.rank > 0);
  const setAside = board.entries.filter((entry) => entry.rank === 0);
  const racers = match.players.filter(
    (player) => !player.isMe && !player.isWaiting && !player.isBot,
  );
  const medals = board.medals.map(({ medal, milliseconds }) =>
    element("span", {}, medalOf(medal), formatRunTime(milliseconds)),
  );
  const heading = offlineWorker() ? "Your best, in this browser" : `${board.ranked} on the board`;
  const parts = [
    element("h2", {}, element("bdi", {}, match.title || match.map)),
    element("p", { id: "medal-times" }, ...medals),
    ranked.length === 0 ? element("p", { id: "no-records" }, "No record yet. Set the first.") : "",
    ...part("records", heading, ranked.map(entryRow)),
    ...part("set-aside", "Set aside, since the course has changed", setAside.map(entryRow)),
    ...part(
      "rivals",
      "Ghosts that you race",
      board.ghosts.filter(({ slot }) => slot > 0).map(rivalRow),
    ),
    ...part("racers", "Racing now", racers.map(racerRow)),
    ...part(
      "stages",
      "The best on each stage",
      board.stages.length > 1 ? board.stages.map(stageRow) : [],
    ),
  ];
  keepingFocus(content, () => content.replaceChildren(...parts));
  const top = ranked.filter((entry, index) => index < SCOREBOARD_ENTRIES || entry.isOwn);
  topTimes.replaceChildren(
    ...top.map((entry) => tableRow(entry.isOwn ? "mine" : "", cellsOf(entry))),
  );
}

byId("race-tab").append(
  raceOffer,
  content,
  element(
    "div",
    { className: "actions" },
    button("check", "Check this course", checkCourse),
    button("map-link", "Copy link to map", copyMapLink),
  ),
);
byId("scoreboard").append(topTimes);

core.on("board", (next) => {
  board = next;
  show();
  nameGhostsAfter(
    board.ghosts.map(({ slot, name, colour }) => ({
      id: ghostId(slot),
      name: slot === 0 ? "Your best" : name,
      colour,
    })),
  );
});

core.on("match", (next) => {
  // Pings change all the time, and a button that is replaced loses its click.
  const shownOf = (/** @type {typeof match} */ { map, title, players }) =>
    JSON.stringify([map, title, players.map(({ id, name, isWaiting }) => [id, name, isWaiting])]);
  const isChanged = shownOf(next) !== shownOf(match);
  match = next;
  if (isChanged) show();
});

core.on("run", (status) => {
  const isChanged = status.allowsPractice !== allowsPractice;
  ({ isCourse, allowsPractice } = status);
  if (isChanged) show();
  tabFor("race").hidden = !isCourse;
  if (!isCourse && !byId("race-tab").hidden) showTab("maps");
  // Someone who is looking through the courses is left to it.
  hasNews ||= screens.current() === "game";
  if (isCourse && hasNews && (screens.current() === "game" || !byId("maps-tab").hidden)) {
    showTab("race");
    hasNews = false;
  }
});
