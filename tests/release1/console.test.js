// The console commands that run on the host. page.test.js has those that run in the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ConsoleClient, startOnPlain } from "../server/e2e/fixtures.js";
import { until } from "../support/server.js";
import { assertKeeps } from "./answers.js";
import { HOST_LINES } from "./console_lines.js";
import { withBoth } from "./release1.js";

const PLAY = Buffer.of(0x13, 1);
const ERROR_NOTICE = Buffer.of(0x27, 1);
const env = { QEK_ADMIN_PASSWORD: "open sesame" };

/** A living player on a new server. Its `errors` are the notices that were refusals. */
async function joinNewServer(t, program) {
  const server = await startOnPlain({ program, env });
  t.after(() => server.stop());
  const client = await ConsoleClient.connect(server.wsUrl, { token: "ann" });
  const errors = [];
  let isAlive = false;
  client.socket.on("message", (bytes) => {
    if (bytes.subarray(0, 2).equals(ERROR_NOTICE)) errors.push(bytes.toString("utf8", 4));
    // A snapshot lists the living.
    if (bytes[0] === 0x21 && bytes[5] > 0) isAlive = true;
  });
  client.socket.send(PLAY);
  await until(() => isAlive);
  return { server, client, errors };
}

test("each of release 1's host commands does its work", async (t) => {
  await withBoth(async (program) => {
    const { server, client, errors } = await joinNewServer(t, program);
    let bob;
    for (const [line, answer] of HOST_LINES) {
      if (/^(grant|ban) /.test(line)) {
        bob = await ConsoleClient.connect(server.wsUrl, { name: "Bob", token: "bob" });
      }
      const seen = client.notices.length;
      client.socket.send(Buffer.from([0x12, line.length, ...Buffer.from(line)]));
      const isAnswered = () => client.notices.slice(seen).some((text) => answer.test(text));
      await until(() => errors.length > 0 || isAnswered()).catch(() => {
        assert.fail(`${program} answers \`${line}\` with: ${client.notices.slice(seen)}`);
      });
      assert.deepEqual(errors, [], `${program} refuses \`${line}\`: ${errors}`);
      if (/^(kick|ban) /.test(line)) await until(() => bob.closure);
    }
  });
});

test("the commands that needed no login still need none", async (t) => {
  const [then, now] = await withBoth(async (program) => {
    const { client, errors } = await joinNewServer(t, program);
    const isRefused = {};
    for (const [line] of HOST_LINES.filter(([line]) => !line.startsWith("login"))) {
      await client.run(line, /./);
      isRefused[line] = errors.splice(0).length > 0;
    }
    return isRefused;
  });
  assert.deepEqual([then.kill, then.god], [false, true]);
  assertKeeps(now, then);
});

test("`rule` lists each of release 1's rules, with the same default", async (t) => {
  const [then, now] = await withBoth(async (program) => {
    const { client } = await joinNewServer(t, program);
    const listing = await client.run("rule", /gravity/);
    return Object.fromEntries([...listing.matchAll(/(\w+) (\S+) {2}\(/g)].map((m) => m.slice(1)));
  });
  assert.equal(Object.keys(then).length, 20);
  assertKeeps(now, then, [], "rules");
});
