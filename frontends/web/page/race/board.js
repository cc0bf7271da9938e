// A course's records: the menu's Records tab, and the top of them on the scoreboard.

import * as core from "../core.js";
import { byId, element, nameOf } from "../dom.js";
import { ghostId, nameGhostsAfter } from "../hud/tags.js";
import { extras } from "../later.js";
import { showTab, tabFor } from "../menu/tabs.js";
import { goOnline, offlineWorker } from "../net/connection.js";
import { notify } from "../notices.js";
import * as screens from "../screens.js";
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

/** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
const button = (label, onclick) => element("button", { onclick }, label);
/** @type {(...children: (Node | string)[]) => HTMLElement} */
const buttons = (...children) => element("div", { className: "buttons" }, ...children);
/** @param {Error} error */
const refuse = ({ message }) => notify(`That run cannot be fetched: ${message}`, "error");

/**
 * With the player's own best beside it.
 * @param {Entry} entry
 */
async function watchEntry({ id, isOwn }) {
  const own = isOwn ? undefined : board.entries.find((entry) => entry.isOwn && entry.rank > 0);
  await (await extras())?.watchRecord(match.map, id, own?.id);
}

/** @param {Entry} entry */
const linkToEntry = async ({ id }) => (await extras())?.linkToRecord(match.map, id);
const checkCourse = async () => (await extras())?.checkCourse();
const copyMapLink = async () => (await extras())?.copyMapLink();

/** @param {Entry} entry */
function raceButton({ id }) {
  const slot = board.ghosts.find((ghost) => ghost.id === id)?.slot;
  const race = button("Race", () => core.call("toggle_rival", id));
  race.setAttribute("aria-pressed", String(slot !== undefined));
  race.disabled = slot === 0;
  if (slot === 0) race.title = "Your best always races you";
  return race;
}

/** @param {Entry} entry */
function cellsOf({ rank, medal, name, milliseconds }) {
  const named = element("bdi", { className: "name" }, name);
  return [rank || "–", medalOf(medal), named, formatRunTime(milliseconds)];
}

/** @param {Entry} entry */
function entryRow(entry) {
  const actions = buttons(
    button("Watch", () => watchEntry(entry).catch(refuse)),
    entry.rank > 0 ? raceButton(entry) : "",
    button("Link", () => linkToEntry(entry).catch(refuse)),
  );
  return tableRow(entry.isOwn ? "mine" : "", [...cellsOf(entry), actions]);
}

/** @type {(stage: GameMessages["board"]["stages"][number], index: number) => HTMLElement} */
function stageRow({ name, milliseconds, ownMilliseconds }, index) {
  const practise = button("Practise", () => {
    core.call("go_to_checkpoint", index - 1);
    screens.resume();
  });
  return tableRow("", [
    index + 1,
    "",
    element("bdi", {}, name || "–"),
    name ? formatSeconds(milliseconds) : "",
    ownMilliseconds && ownMilliseconds > milliseconds ? gapTo(ownMilliseconds, milliseconds) : "",
    buttons(allowsPractice ? practise : ""),
  ]);
}

/** @param {GameMessages["board"]["ghosts"][number]} ghost */
function rivalRow(ghost) {
  const time = ghost.milliseconds === undefined ? "" : formatRunTime(ghost.milliseconds);
  const remove = button("Remove", () => core.call("drop_rival", ghost.slot));
  return tableRow("", ["", "", nameOf(ghost), time, buttons(remove)]);
}

/** @param {GameMessages["match"]["players"][number]} player */
function racerRow(player) {
  const follow = button("Watch", () => {
    core.call("watch_player", player.id);
    screens.resume();
  });
  return tableRow("", ["", "", nameOf(player), buttons(follow)]);
}

/** @type {(id: string, heading: string, rows: HTMLElement[]) => HTMLElement[]} */
function part(id, heading, rows) {
  if (rows.length === 0) return [];
  return [element("h3", {}, heading), element("table", { id, className: "times" }, ...rows)];
}

function show() {
  const ranked = board.entries.filter((entry) => entry.rank > 0);
  const setAside = board.entries.filter((entry) => entry.rank === 0);
  const racers = match.players.filter((player) => !player.isMe && !player.isWaiting);
  const medals = board.medals.map(({ medal, milliseconds }) =>
    element("span", {}, medalOf(medal), formatRunTime(milliseconds)),
  );
  const heading = offlineWorker() ? "Your best, in this browser" : `${board.ranked} on the board`;
  content.replaceChildren(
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
  );
  const top = ranked.filter((entry, index) => index < SCOREBOARD_ENTRIES || entry.isOwn);
  topTimes.replaceChildren(
    ...top.map((entry) => tableRow(entry.isOwn ? "mine" : "", cellsOf(entry))),
  );
}

const backOnline = Object.assign(button("Play online", goOnline), { id: "race-online" });
// The Match tab knows whether there is a server to go back to.
const offerOnline = () => (backOnline.hidden = byId("go-online").hidden);

byId("race-tab").append(
  content,
  element(
    "div",
    { className: "actions" },
    Object.assign(button("Check this course", checkCourse), { id: "check-course" }),
    button("Copy link to map", copyMapLink),
    backOnline,
  ),
);
byId("scoreboard").append(topTimes);
new MutationObserver(offerOnline).observe(byId("go-online"), { attributes: true });
offerOnline();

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
