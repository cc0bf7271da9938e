// Has a static site keep itself for play without a network. Browsers allow that on https alone.

import * as core from "../core.js";
import { isStaticHosting } from "../net/hosting.js";

/** The copy is of the whole site, and would hold up the files that Play is waiting for. */
function untilPlayable() {
  if (core.call("is_ready")) return;
  return new Promise((resolve) =>
    core.on("vitals", ({ mode }) => mode !== "absent" && resolve(mode)),
  );
}

async function register() {
  await untilPlayable();
  if (navigator.serviceWorker && (await isStaticHosting())) {
    await navigator.serviceWorker.register("service_worker.js");
  }
}

// A browser that stores nothing refuses, and then the site needs a network as any other does.
register().catch(console.warn);
