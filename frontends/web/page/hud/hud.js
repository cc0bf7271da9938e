// Health, speed, and what happens around the crosshair. C++ speaks only when something changes.

import * as core from "../core.js";
import * as device from "../input/device.js";
import { withKeys } from "../input/keys.js";
import { recall, remember } from "../remembered.js";
import { byId, element, nameOf, reducedMotion, setText, textsUpTo } from "../widgets/dom.js";
import { addFadingLine } from "../widgets/notices.js";

const LOW_HEALTH = 1 / 3;
/** In percent of running speed: where the bar is full, and where it lights up. */
const FULL_SPEED = 350;
const FAST_SPEED = 115;
const SPEED_BARS = textsUpTo(FULL_SPEED, (percent) => ["scaleX(", percent / FULL_SPEED, ")"]);
const USUAL_SPEEDS = textsUpTo(2000, (speed) => [speed]);
const MAX_KILL_LINES = 5;
const LEARNT_KEY = "qek.can-rocket-jump";

/**
 * Shows an element that is normally transparent, and lets it fade.
 * @param {string} id
 * @param {number} milliseconds
 * @param {Keyframe} [from]
 */
function flash(id, milliseconds, from = {}) {
  const first = reducedMotion.matches ? {} : from;
  const frames = [{ opacity: 1, ...first }, { opacity: 1, offset: 0.4, scale: 1 }, { opacity: 0 }];
  byId(id).animate(frames, milliseconds);
}

core.on("vitals", ({ mode, health, fullHealth, isProtected, respawnSeconds }) => {
  const healthShare = health / fullHealth;
  byId("hud").dataset.mode = mode;
  const level = healthShare <= LOW_HEALTH ? "low" : "fine";
  byId("health").dataset.level = isProtected ? "protected" : level;
  byId("health").classList.toggle("full", healthShare >= 1);
  setText(byId("health-value"), health);
  setText(byId("health-label"), isProtected ? "Safe" : level === "low" ? "Low" : "Health");
  byId("health-bar").style.transform = `scaleX(${Math.min(1, healthShare)})`;
  byId("death").hidden = mode !== "dead";
  setText(byId("respawn"), respawnSeconds);
});

core.borrow("speed", (speeds) => {
  const speed = speeds[0];
  const percent = ((100 * speed) / Math.max(speeds[1], 1)) | 0;
  setText(byId("speed-value"), USUAL_SPEEDS[speed] ?? speed);
  byId("speed").classList.toggle("fast", percent >= FAST_SPEED);
  byId("speed-bar").style.transform = SPEED_BARS[Math.min(percent, FULL_SPEED)];
});

core.on("fired", ({ reloadSeconds }) => {
  const frames = { opacity: [0.9, 0.9], scale: ["1 1", "0 1"] };
  byId("reload").animate(frames, reloadSeconds * 1000);
});

core.on("hit", ({ damage }) => {
  setText(byId("damage-dealt"), damage);
  flash("hit-marker", 350, { scale: 1.5 });
  flash("damage-dealt", 900, { scale: 1.4 });
});

core.on("hurt", ({ healthShare }) => {
  const opacity = [Math.min(1, 0.4 + healthShare), 0];
  if (!reducedMotion.matches) byId("hurt-flash").animate({ opacity }, 600);
  flash("hurt-direction", 1400);
});

core.on("hurt_direction", ({ degrees }) => (byId("hurt-direction").style.rotate = `${degrees}deg`));

core.on("kill", ({ killer, victim }) => {
  const isSuicide = killer.id === victim.id;
  const line = element("li", { className: killer.isMe || victim.isMe ? "mine" : "" });
  if (isSuicide) line.append(nameOf(victim), "died");
  else line.append(nameOf(killer), element("i", { className: "rocket" }), nameOf(victim));
  addFadingLine(byId("kills"), line, MAX_KILL_LINES);

  if (victim.isMe) {
    const cause = isSuicide ? ["You died"] : ["Fragged by ", nameOf(killer)];
    byId("death-cause").replaceChildren(...cause);
  } else if (killer.isMe) {
    byId("frag-banner").replaceChildren("You fragged ", nameOf(victim));
    flash("frag-banner", 2200, { scale: 1.25 });
  }
});

core.on("room_left", () => byId("kills").replaceChildren());

// The tip on rocket jumps stays until the player has made one.
byId("tip").hidden = Boolean(recall(LEARNT_KEY));
/** Whether this browser has yet to see a rocket jump. */
export const isLearner = () => !byId("tip").hidden;
core.on("settings", () => {
  const byHand = device.current() === "keyboard" ? ", or look down, then {jump} and {fire}" : "";
  const steps = withKeys(`press {rocket_jump}${byHand}`);
  byId("tip").replaceChildren(element("b", {}, "To fly:"), ...steps);
});
core.on("rocket_jumped", () => {
  if (byId("tip").hidden) return;
  byId("tip").hidden = true;
  remember(LEARNT_KEY, "yes");
});
