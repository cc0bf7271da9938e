// Waits for something of which the game sends no message.

const POLL_MS = 30;
const PATIENCE_MS = 60_000;

/**
 * Says whether it came true in time.
 * @param {() => unknown} isDone
 */
export async function until(isDone, patienceMs = PATIENCE_MS) {
  for (let waitedMs = 0; !isDone(); waitedMs += POLL_MS) {
    if (waitedMs > patienceMs) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return true;
}
