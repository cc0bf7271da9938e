// Keeps a copy of the static site, for when there is no network. The network is always asked first,
// so an update is never hidden. The copy is all of one build, or is not kept.

// @ts-ignore The build writes this file. It makes this script differ whenever the site does.
import site from "../site_files.json";

/**
 * What is used here of a service worker's types, which tsc cannot load beside the page's.
 * @typedef {Event & { waitUntil(work: Promise<unknown>): void }} LifeEvent
 * @typedef {Event & { request: Request, clientId: string, resultingClientId: string,
 *   respondWith(response: Promise<Response>): void }} FetchEvent
 * @typedef {{ skipWaiting(): Promise<void>, clients: { claim(): Promise<void> },
 *   oninstall: Function, onactivate: Function, onfetch: Function }} Scope
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
/** @type {{ build: string, digests: Record<string, string> }} */
const { build, digests } = site;

const FOLDER = new URL(".", location.href).pathname;
const PAGE = "index.html";
/** Other sites may share the origin, and so its caches. */
const OWN_PREFIX = `qek ${FOLDER} `;
const CACHE = OWN_PREFIX + build;

/** Pages that were opened from the copy stay on it, or they would mix two builds. */
const clientsOfCopy = new Set();

/** @param {string} hex */
const base64Of = (hex) =>
  btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))));

/** Fails on a file of another build, as while a site is half uploaded. */
async function keepCopy() {
  const requests = Object.entries(digests).map(([name, digest]) =>
    // Some hosts add to a page, and redirect from its file's name to its folder's.
    name === PAGE
      ? new Request(FOLDER, { cache: "no-cache" })
      : new Request(name, { cache: "no-cache", integrity: `sha256-${base64Of(digest)}` }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OWN_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {FetchEvent} event
 * @param {string} name of one of the site's files
 */
async function answer({ request, clientId, resultingClientId }, name) {
  if (request.mode === "navigate" || !clientsOfCopy.has(clientId)) {
    const fresh = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
    if (fresh) return fresh;
  }
  if (resultingClientId) clientsOfCopy.add(resultingClientId);
  const options = { cacheName: CACHE, ignoreVary: true };
  return (await caches.match(name === PAGE ? FOLDER : name, options)) ?? Response.error();
}

worker.oninstall = (/** @type {LifeEvent} */ event) => event.waitUntil(keepCopy());
worker.onactivate = (/** @type {LifeEvent} */ event) => event.waitUntil(dropOlderCopies());
worker.onfetch = (/** @type {FetchEvent} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = pathname.slice(FOLDER.length) || PAGE;
  const isOurs = origin === location.origin && pathname.startsWith(FOLDER);
  if (isOurs && Object.hasOwn(digests, name)) event.respondWith(answer(event, name));
};
