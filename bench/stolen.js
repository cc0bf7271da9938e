import fs from "node:fs";

/** The time for which a hypervisor has kept this machine's cores from it. Ticks then look long. */
export function stolenSeconds() {
  const [STEAL_COLUMN, JIFFIES_PER_SECOND] = [8, 100];
  const totals = fs.readFileSync("/proc/stat", "utf8").split(/\s+/);
  return Number(totals[STEAL_COLUMN]) / JIFFIES_PER_SECOND;
}
