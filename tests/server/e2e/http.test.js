import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { BaseClient, EDIT, packet } from "../../support/base_client.js";
import { until } from "../../support/server.js";
import { pageFolder, startOnPlain } from "./fixtures.js";
import { RawSocket, exchange, get, requestHead } from "./raw.js";

const hasIpv6 = Object.values(os.networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");

describe("HTTP", () => {
  const web = pageFolder();
  let server, port;
  before(async () => ({ port } = server = await startOnPlain({ args: ["--web", web] })));
  after(async () => assert.equal(await server.stop(), 0));

  it("serves each file with its type and a content security policy", async () => {
    const types = {
      "index.html": "text/html; charset=utf-8",
      "a.js": "text/javascript; charset=utf-8",
      "a.css": "text/css; charset=utf-8",
      "a.wasm": "application/wasm",
    };
    for (const [name, type] of Object.entries(types)) {
      fs.appendFileSync(path.join(web, name), name);
      const { headers, body } = await get(port, `/${name}?ignored`);
      assert.equal(headers["content-type"], type);
      assert.match(headers["content-security-policy"], /default-src 'self'/);
      assert.deepEqual(body, fs.readFileSync(path.join(web, name)));
    }
  });

  it("compresses only for a client that asks, under another tag", async () => {
    const plain = await get(port, "/");
    const packed = await get(port, "/", { "Accept-Encoding": "br, gzip" });
    assert.equal(plain.headers["content-encoding"], undefined);
    assert.equal(packed.headers["content-encoding"], "gzip");
    assert.equal(packed.headers.vary, "Accept-Encoding");
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    assert.notEqual(packed.headers.etag, plain.headers.etag);
  });

  it("makes a browser check its copy, which is good until the file changes", async () => {
    fs.writeFileSync(path.join(web, "b.js"), "one");
    const { headers } = await get(port, "/b.js");
    assert.equal(headers["cache-control"], "no-cache");
    assert.equal((await get(port, "/b.js", { "If-None-Match": headers.etag })).status, 304);
    fs.writeFileSync(path.join(web, "b.js"), "two");
    assert.equal((await get(port, "/b.js", { "If-None-Match": headers.etag })).text, "two");
  });

  it("answers pipelined requests in order, HEAD without a body, until told to close", async () => {
    const raw = await RawSocket.connect(port);
    raw.write(
      requestHead("/", {}, "HEAD"),
      requestHead("/missing"),
      requestHead("/"),
      requestHead("/healthz", { Connection: "close" }),
    );
    const head = await raw.response({ hasBody: false });
    assert.equal((await raw.response()).status, 404);
    assert.equal((await raw.response()).body.length, Number(head.headers["content-length"]));
    assert.equal((await raw.response()).text, "ok\n");
    await until(() => raw.ended);
  });

  it("answers a client that has closed its own half", async () => {
    const raw = await RawSocket.connect(port);
    raw.socket.end(requestHead("/"));
    assert.equal((await raw.response()).status, 200);
  });

  it("serves nothing from outside the page", async () => {
    const outside = path.relative(web, path.join(server.maps, "plain.cmap"));
    const targets = [outside, encodeURIComponent(outside), `/${server.maps}/plain.cmap`];
    for (const target of [...targets, `recordings/${outside}`, "index.html%00"]) {
      assert.equal((await get(port, `/${target}`)).status, 404, target);
    }
  });

  it("refuses other methods, other protocols and /ws without a handshake", async () => {
    const post = await exchange(port, requestHead("/", { "Content-Length": 2 }, "POST") + "hi");
    assert.deepEqual([post.status, post.headers.allow], [405, "GET, HEAD"]);
    assert.match((await exchange(port, [0x16, 3, 1])).text, /plain HTTP/);
    assert.equal((await get(port, "/ws")).status, 426);
  });

  it("listens on IPv6 as well", { skip: !hasIpv6 }, async () => {
    const head = requestHead("/healthz", { Host: `[::1]:${port}` });
    assert.equal((await exchange(port, head, "::1")).text, "ok\n");
  });

  it("reports players, ticks, bytes, edits and refusals, and sleeps when empty", async () => {
    const before = await server.metrics();
    const client = await BaseClient.join(server.wsUrl);
    client.send(packet.edit(EDIT.build, [0, 16, 0], [8, 24, 8]));
    await client.until(() => client.maps === 2);
    await get(port, "/missing");
    const during = await server.metrics();
    const rise = (name) => during[name] - before[name];
    assert.equal(during.qek_players, 1);
    assert.equal(rise("qek_edits_total"), 1);
    assert.equal(rise('qek_refusals_total{kind="request"}'), 1);
    assert.ok(rise("qek_sent_bytes_total") > client.map.length);
    assert.ok(rise("qek_received_bytes_total") > 0 && rise("qek_tick_seconds_sum") > 0);

    await client.leave();
    const ticks = async () => (await server.metrics()).qek_tick_seconds_count;
    await until(async () => (await ticks()) === (await sleep(500).then(ticks)));
    assert.equal((await server.metrics()).qek_players, 0);
    await (await BaseClient.join(server.wsUrl)).leave();
  });
});
