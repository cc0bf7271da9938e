// The folder that `make site` writes, on a plain file server.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buildFolder } from "./server.js";

/** With it, lan.test is an insecure context, like plain http on a LAN. */
export const LAN_FLAGS = ["--host-resolver-rules=MAP lan.test 127.0.0.1"];

const PREFIX = "/games/qek/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".avif": "image/avif",
  ".png": "image/png",
  ".json": "application/json",
  ".lzma": "application/octet-stream",
};

/** `refuse` answers for a file that is not there. */
export async function startStaticSite(refuse) {
  const port = await serveFolder(path.join(buildFolder, "site"), { prefix: PREFIX, refuse });
  return `http://lan.test:${port}${PREFIX}`;
}

const notFound = (response) => response.writeHead(404).end();

/** Gives the port. */
export async function serveFolder(folder, { prefix = "/", refuse = notFound, headers = {} }) {
  const site = http.createServer((request, response) => {
    const name = request.url.split("?")[0].slice(prefix.length) || "index.html";
    const file = path.join(folder, path.basename(name));
    if (!request.url.startsWith(prefix) || !fs.existsSync(file)) return refuse(response);
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...headers }).end(fs.readFileSync(file));
  });
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  return /** @type {import("node:net").AddressInfo} */ (site.address()).port;
}

// Runs in the page. Lists the kept maps, after overwriting one with nonsense if it is named.
export async function keptMaps(nameToDamage) {
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open("qek"));
  const transaction = database.transaction("maps", "readwrite");
  const store = transaction.objectStore("maps");
  if (nameToDamage) store.put(new TextEncoder().encode("CMAP and no more"), nameToDamage);
  const names = await result(store.getAllKeys());
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  return names;
}
