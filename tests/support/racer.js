// Runs courses in the real page, with real keys and mouse.

import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./server.js";

/** Restarts, and holds forward to the finish. It stands still for `idleMs` once the clock runs. */
export async function runLane(player, idleMs = 0) {
  const { page } = player;
  await page.keyboard.press("KeyR");
  await page.locator('#run[data-phase="unstarted"]').waitFor();
  await page.keyboard.down("KeyW");
  if (idleMs > 0) {
    await page.locator('#run[data-phase="running"]').waitFor();
    await page.keyboard.up("KeyW");
    await sleep(idleMs);
    await page.keyboard.down("KeyW");
  }
  await page.locator("#finish").waitFor();
  await page.keyboard.up("KeyW");
  return page.textContent("#finish-time");
}

export async function rocketJump({ page }) {
  await page.keyboard.down("Space");
  await page.mouse.down();
  await sleep(100);
  await page.keyboard.up("Space");
  await page.mouse.up();
}

/** Where the lesson's white mark before the gap begins, and where its far side does. */
const GAP = { runUp: 300, farSide: 190 };

/** With forward held already, rocket-jumps at each wall and at the gap, until the finish. */
export async function finishLesson(player, jump, keepAim = async (_state) => {}) {
  let last = await player.until(({ me }) => me?.position[2] < 890);
  await until(async () => {
    const now = await player.until(({ commands }) => commands > last.commands);
    const [[, y, z], [, lastY, lastZ]] = [now.me.position, last.me.position];
    last = now;
    await keepAim(now);
    if (y === lastY && (z === lastZ || (z < GAP.runUp && z > GAP.farSide))) await jump();
    return player.page.isVisible("#finish");
  }, 120_000);
}

/**
 * Does as the lesson's signs say, from the start: runs on while looking down, and rocket-jumps at
 * each wall and at the gap. It waits `idleMs` at the first wall. Gives the time shown at the finish.
 */
export async function runLesson(player, idleMs = 0) {
  const { page } = player;
  await page.keyboard.press("KeyR");
  await player.until(({ me, pitch }) => me.position[2] > 900 && pitch === 0);
  await player.aim(0, -1.5);
  await page.keyboard.down("KeyW");
  const jump = async () => {
    await sleep(idleMs);
    idleMs = 0;
    await rocketJump(player);
  };
  // A fall puts the player back, looking ahead.
  await finishLesson(player, jump, ({ pitch }) => pitch > -1.4 && player.aim(0, -1.5));
  await page.keyboard.up("KeyW");
  return page.textContent("#finish-time");
}
