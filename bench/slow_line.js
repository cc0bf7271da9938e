// A slow line on loopback. It stands below HTTP, so it holds back a WebSocket as it does a file.

import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const SEGMENT_BYTES = 1448;
const SEGMENT_HEADER_BYTES = 52;
/** TCP sends this many segments at first, and then two for each that is acknowledged. */
const FIRST_WINDOW = 10;

/** @typedef {{ bitsPerSecond: number, roundTripMs: number }} Line */

/** @param {number} ms by performance.now() */
async function sleepUntil(ms) {
  if (ms > performance.now()) await sleep(ms - performance.now());
}

/**
 * One direction of the line, which its connections share segment by segment.
 * @param {Line} line
 * @returns {(from: net.Socket, to: net.Socket, opensAt: number) => void} carries a connection
 */
function direction({ bitsPerSecond, roundTripMs }) {
  let freeAt = 0;
  return (from, to, opensAt) => {
    /** @type {number[]} */
    const sentAt = [];
    let [sending, arriving] = [Promise.resolve(), Promise.resolve()];
    /** @type {(ms: number, act: () => void) => void} */
    const arriveAt = (ms, act) => void (arriving = arriving.then(() => sleepUntil(ms)).then(act));

    /** @type {(segment: Buffer, writtenAt: number) => Promise<void>} */
    async function send(segment, writtenAt) {
      const awaited = Math.floor((sentAt.length - FIRST_WINDOW) / 2);
      const readyAt = Math.max(writtenAt, awaited < 0 ? opensAt : sentAt[awaited] + roundTripMs);
      await sleepUntil(readyAt);
      const bits = 8 * (segment.length + SEGMENT_HEADER_BYTES);
      // Not from the clock, so that a late timer leaves no gap.
      freeAt = Math.max(freeAt, readyAt) + (1000 * bits) / bitsPerSecond;
      sentAt.push(freeAt);
      arriveAt(freeAt + roundTripMs / 2, () => to.write(segment));
      await sleepUntil(freeAt);
    }

    from.on("data", (data) => {
      const writtenAt = performance.now();
      for (let at = 0; at < data.length; at += SEGMENT_BYTES) {
        sending = sending.then(() => send(data.subarray(at, at + SEGMENT_BYTES), writtenAt));
      }
    });
    from.on("close", () => sending.then(() => arriveAt(0, () => to.end())));
    from.on("error", () => {});
  };
}

/**
 * Passes connections on to a port. Each loses a round trip to TCP's handshake, and starts slowly.
 * @param {() => number} serverPort
 * @param {Line} line
 * @returns {Promise<number>} its own port
 */
export async function startSlowLine(serverPort, line) {
  const [up, down] = [direction(line), direction(line)];
  const proxy = net.createServer({ noDelay: true }, (browserSide) => {
    const serverSide = net.connect({ port: serverPort(), host: "127.0.0.1", noDelay: true });
    const opensAt = performance.now() + line.roundTripMs;
    up(browserSide, serverSide, opensAt);
    down(serverSide, browserSide, opensAt);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return /** @type {net.AddressInfo} */ (proxy.address()).port;
}
