import assert from "node:assert/strict";
import { once } from "node:events";
import https from "node:https";
import { after, before, describe, it } from "node:test";
import { BaseClient, EDIT, packet } from "../../support/base_client.js";
import { startNginx } from "../../support/nginx.js";
import { pageFolder, startOnPlain } from "./fixtures.js";

describe("behind nginx with TLS, under a sub-path", () => {
  let server, nginx, wsUrl;
  // What a browser sends when the proxy has a public name.
  const asBrowser = (origin = "https://play.example:8443") => ({
    ca: nginx.ca,
    checkServerIdentity: () => undefined,
    headers: { Host: "play.example:8443" },
    origin,
  });
  const status = async (path) => {
    const [response] = await once(https.get(new URL(path, nginx.url), asBrowser()), "response");
    return response.resume().statusCode;
  };

  before(async () => {
    server = await startOnPlain({ args: ["--trusted-proxy", "127.0.0.1", "--web", pageFolder()] });
    nginx = await startNginx(server.port);
    wsUrl = `${nginx.url.replace("https", "wss")}ws`;
  });
  after(() => Promise.all([server.stop(), nginx?.stop()]));

  it("serves the page and the recordings, but not the metrics", async () => {
    const statuses = await Promise.all(["", "recordings", "metrics", "/qek"].map(status));
    assert.deepEqual(statuses, [200, 200, 404, 301]);
  });

  it("carries a game", async () => {
    const client = await BaseClient.join(wsUrl, asBrowser());
    client.send(packet.edit(EDIT.build, [0, 16, 0], [8, 24, 8]));
    await client.until(() => client.maps === 2);
    assert.equal((await client.leave()).code, 1000);
  });

  it("still refuses another site's page", async () => {
    for (const origin of ["https://evil.example", "http://play.example:8443"]) {
      await assert.rejects(BaseClient.connect(wsUrl, asBrowser(origin)), /403/);
    }
  });
});
