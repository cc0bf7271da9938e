// Which pages and which people may connect.

import assert from "node:assert/strict";
import os from "node:os";
import { test } from "node:test";
import { BaseClient } from "../../support/base_client.js";
import { startServer } from "../../support/server.js";
import { pageFolder } from "./fixtures.js";
import { exchange, get, handshake } from "./raw.js";

const knock = async (server, headers, path) =>
  (await exchange(server.port, handshake(headers, path))).status;

test("a page from another origin or under a foreign name cannot open the socket", async (t) => {
  const server = await startServer({ args: ["--allow-origin", "https://friend.example"] });
  t.after(() => server.stop());
  const Host = `localhost:${server.port}`;
  assert.equal(await knock(server, { Host }), 101);
  assert.equal(await knock(server, { Host, Origin: `http://${Host}` }), 101);
  assert.equal(await knock(server, { Host, Origin: "https://friend.example" }), 101);
  assert.equal(await knock(server, { Host, Origin: "https://evil.example" }), 403);
  assert.equal(await knock(server, { Host, Origin: "http://localhost:1" }), 403);

  const rebound = { Host: "evil.example", Origin: "http://evil.example" };
  assert.equal(await knock(server, rebound), 403);
  assert.equal(await knock(server, { ...rebound, "X-Forwarded-For": "192.0.2.1" }), 403);
  assert.equal((await get(server.port, "/recordings", rebound)).status, 403);
});

test("--private admits only those who hold the link, which outlives a restart", async (t) => {
  const args = ["--private", "--web", pageFolder()];
  const first = await startServer({ args });
  await first.stop();
  const server = await startServer({ args, folder: first.folder });
  t.after(() => server.stop());
  const { search } = new URL(first.url);
  assert.match(search, /^\?invite=[0-9a-f]{32}$/);

  for (const query of ["", "?invite=", search.slice(0, -1)]) {
    assert.equal(await knock(server, {}, `/ws${query}`), 403);
    assert.match((await get(server.port, `/${query}`)).text, /private.*invite link/);
    assert.equal((await get(server.port, `/recordings${query}`)).status, 403);
  }
  await BaseClient.join(`ws://127.0.0.1:${server.port}/ws${search}`);
  const [cookie] = (await get(server.port, `/${search}`)).headers["set-cookie"].split(";");
  assert.equal(await knock(server, { Cookie: `other=1; ${cookie}` }), 101);
  assert.ok(!server.log().includes(search.slice(-32)));

  const another = await startServer({ args });
  await another.stop();
  assert.notEqual(new URL(another.url).search, search);
});

test("listening beyond loopback prints each address, and warns if open to all", async () => {
  const printed = async (args, env) => {
    const server = await startServer({ args: ["--host", "0.0.0.0", ...args], env });
    assert.equal((await get(server.port, "/healthz", { Host: "my-laptop" })).status, 200);
    await server.stop();
    return server.stdout;
  };
  const open = await printed([]);
  assert.match(open, /Warning: .*open to all/);
  for (const { address, family, internal } of Object.values(os.networkInterfaces()).flat()) {
    if (family !== "IPv4" || internal || address.startsWith("169.254.")) continue;
    assert.ok(open.includes(`Friends can use http://${address}:`), open);
  }
  assert.doesNotMatch(await printed(["--private"]), /Warning/);
  assert.doesNotMatch(await printed([], { QEK_ADMIN_PASSWORD: "secret" }), /Warning|secret/);
});
