/**
 * The `skip` option of a test that needs a tool. CI installs every tool, so there a missing one
 * fails the test's file.
 * @param {boolean} isPresent
 * @param {string} reason
 */
export function skipWithoutTool(isPresent, reason) {
  if (isPresent) return false;
  if (process.env.QEK_REQUIRE_TOOLS === "ON") throw new Error(`QEK_REQUIRE_TOOLS: ${reason}`);
  return reason;
}
