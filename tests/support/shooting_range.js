// Frags a bot, with whatever device does the aiming.

import { YARD_SCRIPT } from "./arena.js";
import { until } from "./server.js";

/** The yard, where one rocket near a bot frags it. */
export const SHOOTING_RANGE = `${YARD_SCRIPT}rule splash_damage 1000\nrule rocket_radius 160\n`;

/** Adds a bot to the shooting range, and aims at its feet until it is fragged. Fire must be held. */
export async function fragBot(player, aim) {
  for (const line of ["god", "rule move_speed 1", "addbot easy"]) await player.askHost(line);
  await until(async () => {
    const { eye, players } = await player.state();
    const bot = players.find(({ isMe }) => !isMe);
    if (bot) {
      const [x, y, z] = bot.position.map((value, axis) => value - eye[axis]);
      await aim(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
    }
    return (await player.page.textContent("#frag-banner")).includes("You fragged");
  });
}
