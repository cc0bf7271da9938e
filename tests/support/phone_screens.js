// Every screen of the page, reached by touch, and what may be wrong with one on a phone.

import fs from "node:fs";
import path from "node:path";
import { LANE_SCRIPT, startYard } from "./arena.js";
import { EditorClient } from "./editor_client.js";
import { openPhone } from "./phone.js";
import { runQek, scratchFolder } from "./server.js";

// Runs in the page. Names whatever is too small, has no label, or lies where it cannot be seen.
function findFaults({ insets, keyboardHeight = 0 }) {
  const safe = {
    left: insets.left,
    top: insets.top,
    right: innerWidth - insets.right,
    bottom: innerHeight - Math.max(insets.bottom, keyboardHeight),
  };
  const TARGETS = "button, input, select, #editor kbd, #finish kbd, #tip kbd";
  const CORNERS = ".gauge, #frag-count, #run, #editor, #touch button, [data-screen=game] #vote";
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true });
  const scrolls = (each) =>
    each && (/auto|scroll/.test(getComputedStyle(each).overflowY) || scrolls(each.parentElement));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const faults = [];
  const report = (each, fault) => faults.push(`${each.id || each.textContent}: ${fault}`);
  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const each of [...root.querySelectorAll("*")].filter(isShown)) {
    const target = each.type === "checkbox" ? each.closest("label") : each;
    const box = target.getBoundingClientRect();
    const hasText = [...each.childNodes].some((node) => node.nodeValue?.trim());
    const isTarget = each.matches(TARGETS);
    if (box.width === 0 || each.closest("#signs, #viewer-signs, #tags, #aim")) continue;
    if (isTarget && Math.min(box.width, box.height) < 43.9) report(each, "under 44 px");
    if (isTarget && !(each.ariaLabel || each.textContent || each.labels?.length))
      report(each, "no label");
    if (hasText && parseFloat(getComputedStyle(each).fontSize) < 9) report(each, "tiny text");
    if (!isTarget && !hasText) continue;
    if (box.left < safe.left - 1 || box.right > safe.right + 1) report(each, "off the side");
    const mustShow = each === document.activeElement ? each.matches("input") : !keyboardHeight;
    const isOut = box.top < safe.top - 1 || box.bottom > safe.bottom + 1;
    if (isOut && mustShow && (keyboardHeight || !scrolls(each))) report(each, "out of view");
  }
  const isInView = ({ top, bottom }) => (top + bottom) / 2 > 0 && (top + bottom) / 2 < innerHeight;
  const plays = [...document.querySelectorAll("#play, #second-play")].filter(isShown);
  const hasPlay = plays.some((each) => isInView(each.getBoundingClientRect()));
  const isTyping = document.activeElement.matches("input");
  if (plays.length > 0 && !hasPlay && !isTyping && innerHeight > innerWidth)
    report(plays[0], "out of view");
  const corners = [...root.querySelectorAll(CORNERS)].filter(isShown);
  for (const [index, each] of corners.entries()) {
    for (const other of corners.slice(index + 1)) {
      // These are slanted or round, so only their boxes meet.
      const isNeighbour = [each, other].every((one) => one.matches(".gauge, #touch-thumb *"));
      if (!isNeighbour && overlap(each.getBoundingClientRect(), other.getBoundingClientRect()))
        report(each, `overlaps ${other.id || other.textContent}`);
    }
  }
  return faults;
}

export async function faultsOn({ page, insets, keyboardHeight }) {
  // The page hears that Play has scrolled away only after a frame.
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        new IntersectionObserver(resolve).observe(document.getElementById("play"));
      }),
  );
  return page.evaluate(findFaults, { insets, keyboardHeight });
}

async function tourMenu({ page, player }, look) {
  const openTab = async (name, filled) => {
    await page.tap(`[data-tab=${name}]`);
    await page.locator(`#${name}-tab ${filled}:visible`).first().waitFor();
    await look(name);
  };
  await look("name", "#name");
  await openTab("login", "input");
  await look("password", "#password");
  await page.fill("#password", "sesame");
  await page.tap("#login button");
  await page.locator("[data-tab=login]").waitFor({ state: "hidden" });
  await player.askHost("addbot");
  await openTab("maps", ".map-card");
  await openTab("courses", ".map-card");
  await openTab("rooms", "#rooms li");
  await openTab("match", "#bot-skill button");
  await openTab("replays", "button");
  await openTab("settings", "#touch-speed");
  await openTab("controls", ".row");
  await openTab("players", "[name=open]");
  await page.locator("#people li:has-text('Bob') [name=open]").tap();
  await look("person");
  await look("reason", "#reason");
  for (const view of ["audit", "identity"]) {
    await page.tap(`#players-tab nav [name=${view}]`);
    await look(view);
  }
  await page.tap("#open-console");
  await player.call("console_submit", "help");
  await look("console", "#console-text");
  await page.tap("#console .close-line");
}

async function tourGame(phone, look) {
  const { page, player } = phone;
  await player.askHost("rule splash_damage 0");
  await page.tap("#play");
  await page.locator("#health").waitFor();
  await player.askHost("say Does anyone know the way up the tower?");
  await look("game");
  await phone.press("Scores");
  await page.locator("#scoreboard").waitFor();
  await look("scores");
  await phone.press("Chat");
  await look("chat", "#chat-text");
  await page.tap("#chat .close-line");
  await phone.press("More");
  await phone.press("Edit");
  await page.locator("#editor").waitFor({ state: "attached" });
  await player.until(({ editing }) => editing);
  await look("tools");
  await phone.press("More");
  await look("editor");
  await phone.press("Play");
}

async function tourRace(phone, look) {
  const { page, player } = phone;
  await player.dropFile("lane.edits", LANE_SCRIPT);
  await page.locator("#run").waitFor();
  await phone.press("Restart");
  await player.until(({ me, yaw }) => me?.position[2] === 960 && yaw === 0);
  await look("race");
  const thumb = await phone.pushStick(0, -1);
  await player.untilText("#finish", "Your new best");
  await thumb.lift();
  await page.$eval("#finish", (card) => card.getAnimations().forEach((each) => each.finish()));
  await look("finish");
  await phone.press("Menu");
  await page.tap("[data-tab=race]");
  await look("records");
  await page.tap("#records button:text('Link')");
  await page.locator("#link-whole").waitFor();
  await look("link");
  await page.tap("#link-dialog button:text('Close')");
  await page.tap("#records button:text('Watch')");
  await page.locator("#viewer-run").waitFor();
  await look("run-viewer");
}

async function tourViewer({ page, player }, look) {
  const file = path.join(scratchFolder(), "match.qekr");
  await runQek(["botmatch", "--bots", "4", "--seconds", "20", "-o", file]);
  await player.dropFile("match.qekr", fs.readFileSync(file));
  await player.untilText("#viewer header", "match.qekr");
  await page.tap("#viewer-next-player");
  await look("viewer");
  await page.tap("#viewer-inspect");
  await look("inspector");
  await page.tap("#viewer-close");
}

/**
 * Calls `visit(phone, name)` on each screen at each size, with the keyboard open where it has a field.
 * Takes the options of openPage.
 */
export async function tourScreens(browser, sizes, visit, options) {
  const server = await startYard({ env: { QEK_ADMIN_PASSWORD: "sesame" } });
  const bob = await EditorClient.join(server.wsUrl, "b".repeat(32), "Bob");
  const phone = await openPhone(browser, server.url, sizes[0], options);
  const look = async (name, field) => {
    for (const size of sizes) {
      await phone.turn(size);
      if (field) await phone.page.focus(field);
      await phone.showKeyboard(field ? Math.round(size.height * 0.55) : 0);
      await visit(phone, `${name}-${size.width}x${size.height}`);
    }
    await phone.showKeyboard(0);
    // The next screen begins at the size that this one ended at.
    sizes = [...sizes].reverse();
  };
  await phone.page.locator("#play:enabled").waitFor();
  await look("menu");
  bob.command("vote map duel");
  await phone.page.locator("#vote [name=no]").waitFor();
  await look("vote");
  await phone.page.tap("#vote [name=no]");
  await tourMenu(phone, look);
  bob.socket.close();
  for (const tour of [tourGame, tourRace, tourViewer]) await tour(phone, look);
  await server.stop();
  await phone.page.locator("#connection").waitFor();
  await look("no-connection");
  await phone.player.close();
}
