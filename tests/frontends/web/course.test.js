// A course with every kind of zone, played and edited in the real page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startYard } from "../../support/arena.js";
import { joinGame, launchBrowser } from "../../support/browser.js";
import { until } from "../../support/server.js";

const SIGN = "<b>Run</b> – don't walk #1";
/** Straight ahead along -z: through the checkpoint, onto the pad, and by the teleport to the finish. */
const courseAt = (scale) => {
  const at = (...points) =>
    points.map(([x, y, z]) => `${x * scale} ${16 + y * scale} ${z * scale}`).join("  ");
  return `title A short course
rule scale ${scale}
rule pvp 0
bots 0
spawn ${at([512, 0, 960])}
sign ${at([560, 64, 840])} ${SIGN}
start ${at([448, 0, 896], [576, 64, 1000])}
checkpoint ${at([448, 0, 760], [576, 96, 768])}
pad ${at([480, 0, 640], [544, 8, 680], [512, 96, 400])}
reset ${at([384, 0, 480], [640, 8, 600])}
build ${at([416, 0, 200], [608, 96, 448])} 3
teleport ${at([416, 96, 200], [608, 176, 232], [512, 0, 100])} 90
finish ${at([200, 0, 32], [232, 96, 168])}
`;
};
let browser;

before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function joinCourse(t, scale) {
  const server = await startYard({ script: courseAt(scale) });
  t.after(() => server.stop());
  return { server, player: await joinGame(browser, server.url, "Ann") };
}

for (const scale of [1, 0.25]) {
  test(`a run at scale ${scale} is timed, predicted and restarted`, async (t) => {
    const { player } = await joinCourse(t, scale);
    const { page } = player;
    await player.untilText("#signs .sign", SIGN);
    assert.equal(await page.locator("#signs b").count(), 0);
    assert.equal((await player.state()).eye[1], 16 + 48 * scale);
    assert.equal(await page.textContent("#run-clock"), "0:00.000");

    await page.keyboard.down("KeyW");
    await player.untilText("#speed-value", "280");
    await player.untilText("#finish-time", "0:0");
    await page.keyboard.up("KeyW");
    const { yaw, unexplainedCorrections } = await player.state();
    assert.ok(Math.abs(yaw - Math.PI / 2) < 0.001, "the teleport turned the view");
    assert.equal(unexplainedCorrections, 0);
    assert.equal(await page.textContent("#run-checkpoints"), "1 of 1");
    assert.ok(await page.isHidden("#run-unranked"));

    await page.keyboard.down("Tab");
    await player.untilText("#scoreboard", "A short course");
    await page.keyboard.up("Tab");

    await player.askHost("tp 20 16 20");
    await player.untilText("#run-unranked", "Not ranked");
    await page.keyboard.press("KeyR");
    await player.until(({ me, yaw }) => me.position[2] === 960 * scale && yaw === 0);
    await page.locator("#run-unranked").waitFor({ state: "hidden" });
    await player.close();
  });
}

test("a pad and a sign are made in the editor, and are saved with the map", async (t) => {
  const { server, player } = await joinCourse(t, 1);
  const { page } = player;
  const nextFrame = async () => {
    const { frames } = await player.state();
    await player.until((state) => state.frames > frames);
  };
  await page.keyboard.press("KeyE");
  await player.until((state) => state.editing);
  await player.lookAt([604, 16, 900]);
  await page.mouse.down({ button: "middle" });
  await player.lookAt([628, 16, 876]);
  await page.mouse.up({ button: "middle" });
  await page.keyboard.press("KeyO");
  // The course has a start, so this is a checkpoint. Two turns back is a pad.
  await player.untilText("#editor-focus", "checkpoint 32 × 64 × 32");
  await page.mouse.wheel(0, -120);
  await page.mouse.wheel(0, -120);
  await player.untilText("#editor-focus", "pad 32 × 64 × 32");
  await player.untilText("#editor-hints", "aim");
  await player.lookAt([560, 16, 860]);
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press("Space");
  await nextFrame();
  await player.call("console_run", "sign Step on it");
  await player.untilText("#signs .sign", "Step on it");

  const settings = () => fs.readFileSync(path.join(server.maps, "yard.cfg"), "utf8");
  await player.askHost("save yard");
  await until(() => settings().includes("Step on it"));
  assert.match(settings(), /^pad 600 16 872 {2}632 80 904 {2}5[56]\d 16 8[56]\d$/m);
  await player.close();
});
