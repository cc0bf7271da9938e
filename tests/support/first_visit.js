// Counts what a first visit downloads, by standing between Chromium and the real server.

import { once } from "node:events";
import net from "node:net";
import { launchBrowser, openPage } from "./browser.js";
import { SIDEWAYS, openPhone } from "./phone.js";
import { startServer } from "./server.js";

const MAP_INFO = 0x24;
/**
 * STATE and the base events, which flow until the server has heard Extend, and then Snapshot and
 * OwnState, which flow while the map is encoded. Both last longer on a busy machine.
 */
const MATCH_PACKETS = [0x02, 0x04, 0x05, 0x06, 0x07, 0x21, 0x22];

/**
 * Passes connections on to a port, and adds up the bytes that come back for each path, with their
 * headers and frames.
 * @param {() => number} serverPort
 */
async function startCounter(serverPort) {
  /** @type {Map<string, number>} */
  const bytes = new Map();
  const counter = net.createServer((browserSide) => {
    const serverSide = net.connect(serverPort(), "127.0.0.1");
    let path = "";
    browserSide.on("data", (data) => (path = /^GET ([^ ?]+)/.exec(String(data))?.[1] ?? path));
    serverSide.on("data", (data) => bytes.set(path, (bytes.get(path) ?? 0) + data.length));
    browserSide.on("error", () => serverSide.destroy()).pipe(serverSide);
    serverSide.on("error", () => browserSide.destroy()).pipe(browserSide);
  });
  await once(counter.listen(0, "127.0.0.1").unref(), "listening");
  return { bytes, port: /** @type {net.AddressInfo} */ (counter.address()).port };
}

// Runs in the page. Those of the open tab count even if the screen is too small to show them.
function loadPictures() {
  const shown = [...document.images].filter((image) => !image.closest("section[hidden]"));
  for (const image of shown) image.loading = "eager";
  return Promise.all(shown.map((image) => image.decode())).then(() => {});
}

/**
 * Opens the page with an empty cache and clicks Play. It comes over plain HTTP from a name that is
 * not localhost, as on a LAN, where a browser accepts nothing better than gzip.
 * @param {string} map
 * @param {"desktop" | "phone"} device
 * @returns {Promise<{ files: Map<string, number>, map: number, match: number }>} in bytes. `map` is
 *   every packet but the match's until the map is whole. `match` is the rest of the socket's traffic until the
 *   player is in the arena: the fight goes on behind the menu, so that grows with the wait.
 */
export async function measureFirstVisit(map, device) {
  const counter = await startCounter(() => server.port);
  const origin = `http://lan.test:${counter.port}`;
  const server = await startServer({ args: ["--map", map, "--allow-origin", origin] });
  const browser = await launchBrowser(["--host-resolver-rules=MAP lan.test 127.0.0.1"]);
  try {
    const options = { fps: 0, deviceScaleFactor: 0.1 };
    const player =
      device === "phone"
        ? (await openPhone(browser, "about:blank", SIDEWAYS, options)).player
        : await openPage(browser, "about:blank", options);
    let [mapBytes, hasMap] = [0, false];
    player.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        if (!hasMap && !MATCH_PACKETS.includes(Number(payload[0]))) mapBytes += payload.length;
        hasMap ||= payload[0] === MAP_INFO;
      }),
    );
    await player.page.goto(origin);
    await player.play();
    const socketBytes = counter.bytes.get("/ws") ?? 0;
    const isCourse = await player.page.locator('link[href="race.css"]').count();
    if (isCourse) await player.page.locator("#run").waitFor();
    await player.page.evaluate(loadPictures);
    await player.close();
    const files = new Map([...counter.bytes].filter(([path]) => path !== "/ws"));
    return { files, map: mapBytes, match: socketBytes - mapBytes };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

/** @param {Iterable<number>} numbers */
export const sum = (numbers) => [...numbers].reduce((total, number) => total + number, 0);
