import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { SIDEWAYS, SMALL, UPRIGHT } from "../../support/phone.js";
import { faultsOn, tourScreens } from "../../support/phone_screens.js";

test("every screen fits a phone's safe area, with labelled targets of 44 px", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const faults = [];
  const check = async (phone, name) =>
    faults.push(...(await faultsOn(phone)).map((fault) => `${name}: ${fault}`));
  await tourScreens(browser, [SMALL, UPRIGHT, SIDEWAYS], check, {
    deviceScaleFactor: 0.1,
    fps: 10,
  });
  assert.deepEqual(faults, []);
});
