// Has a static site keep itself for play without a network. Browsers allow that on https alone.

import { isStaticHosting } from "../net/hosting.js";

async function register() {
  if (navigator.serviceWorker && (await isStaticHosting())) {
    await navigator.serviceWorker.register("service_worker.js");
  }
}

// A browser that stores nothing refuses, and then the site needs a network as any other does.
register().catch(console.warn);
