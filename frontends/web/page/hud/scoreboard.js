// The scoreboard, the end of a round, and the count of frags at the top of the screen.

import * as core from "../core.js";
import { byId, element, formatClock, nameOf, setText } from "../widgets/dom.js";

/** @typedef {import("../bridge/types.js").GameMessages["match"]} Match */
/** @typedef {Match["players"][number]} Score */

/** What fits on the screen. A player further down still sees their own row. */
const MAX_ROWS = 16;

/** @type {Match} */
let match = {
  map: "",
  title: "",
  fragLimit: 0,
  timeLimit: 0,
  botSkill: 0,
  skillNames: [],
  players: [],
};
/** @type {import("../bridge/types.js").GameMessages["round"]} */
let round = { isOver: false, secondsLeft: 0 };
let isHeld = false;

function showFragCount() {
  const me = match.players.find((player) => player.isMe);
  const rival = match.players.find((player) => !player.isMe && !player.isWaiting);
  byId("frag-count").hidden = !me || !rival || round.isOver;
  if (!me || !rival) return;
  setText(byId("my-frags"), me.frags);
  setText(byId("rival-frags"), rival.frags);
  byId("rival-frags").style.color = rival.colour;
  const goal = match.fragLimit ? `to ${match.fragLimit}` : "frags";
  setText(byId("clock"), match.timeLimit ? formatClock(round.secondsLeft) : goal);
}

/** @returns {(Node | string)[]} */
function title() {
  if (!round.isOver) return [match.title || match.map];
  const { winner } = round;
  if (!winner) return ["A draw"];
  return winner.isMe ? ["You win!"] : [nameOf(winner), " wins"];
}

function note() {
  if (round.isOver) return `Next round in ${round.secondsLeft}`;
  const limits = match.players.length > MAX_ROWS ? [`${match.players.length} players`] : [];
  if (match.fragLimit) limits.push(`First to ${match.fragLimit}`);
  if (match.timeLimit) limits.push(`${formatClock(round.secondsLeft)} left`);
  return limits.join(" · ");
}

/**
 * @param {Score} player
 * @param {number} index
 */
function scoreRow(player, index) {
  const ping = player.isBot ? "bot" : player.ping;
  const cells = [index + 1, nameOf(player), player.frags, player.deaths, ping];
  const row = element("tr");
  row.classList.toggle("mine", player.isMe);
  row.classList.toggle("waiting", player.isWaiting);
  for (const cell of cells) row.append(element("td", {}, cell instanceof Node ? cell : `${cell}`));
  return row;
}

function show() {
  showFragCount();
  const board = byId("scoreboard");
  board.hidden = !isHeld && !round.isOver;
  if (board.hidden) return;
  board.classList.toggle("round-over", round.isOver);
  byId("score-title").replaceChildren(...title());
  setText(byId("score-note"), note());
  const rows = match.players.map(scoreRow);
  byId("scores").replaceChildren(
    ...rows.filter((_, index) => index < MAX_ROWS || match.players[index].isMe),
  );
}

core.on("match", (next) => {
  match = next;
  show();
});
core.on("round", (next) => {
  round = next;
  show();
});
core.on("scoreboard_held", (next) => {
  isHeld = next.isHeld;
  show();
});
