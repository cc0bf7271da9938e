// Clients that come back by themselves, as the page does, and remember what they were told.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { EditorClient } from "../../support/editor_client.js";
import { until } from "../../support/server.js";
import { blockRequest } from "../e2e/blocks.js";
import { runAlongLane } from "../e2e/fixtures.js";

const LONGEST_SILENCE_MS = 3000;

/** Gives nothing if it is turned away. With `leavesSilence`, it hangs up on a silent server. */
async function tryToJoin(url, name, leavesSilence) {
  const socket = new WebSocket(url, leavesSilence ? { handshakeTimeout: LONGEST_SILENCE_MS } : {});
  const client = new EditorClient(socket);
  if (!(await once(socket, "open").catch(() => null))) return undefined;
  if (leavesSilence) {
    const watch = setTimeout(() => socket.terminate(), LONGEST_SILENCE_MS);
    socket.on("message", () => watch.refresh()).on("close", () => clearTimeout(watch));
  }
  await client.introduce(`the token of ${name}`, name);
  return client.isClosed ? undefined : client;
}

/** Tries until it is let in. */
export const join = (url, name) => until(() => tryToJoin(url, name, false));

/** Joins at that very server, once the room is free or is its own. */
export const joinAt = (server, query, name) => join(`${server.wsUrl}?${query}`, name);

/** Gives the refusal, "" if the edit is made, or "closed". */
export const build = (client, block) =>
  Promise.race([client.edit(blockRequest(block)), client.closed.then(() => "closed")]);

class Visitor {
  #isStopped = false;

  constructor(url, nextName, visit) {
    this.ended = (async () => {
      while (!this.#isStopped) {
        const name = nextName();
        this.client = await tryToJoin(url, name, true);
        if (this.client && !this.#isStopped) await visit(this.client, name);
        this.client?.socket.terminate();
        await sleep(200);
      }
    })();
  }

  stop() {
    this.#isStopped = true;
    this.client?.socket.terminate();
    return this.ended;
  }
}

/** Two people who build in one room for as long as they can. */
export class Builders {
  sent = 0;
  announced = [];
  refusals = [];

  constructor(wsUrl, room) {
    this.room = room;
    const url = `${wsUrl}?room=${room}&map=yard`;
    const visit = (client) => this.#build(client);
    this.visitors = ["Ann", "Bo"].map((name) => new Visitor(url, () => name, visit));
  }

  async #build(client) {
    while (!client.isClosed) {
      const block = this.sent++;
      const refusal = await build(client, block);
      if (refusal === "") this.announced.push(block);
      else this.refusals.push(refusal);
      await sleep(60);
    }
  }
}

/** One newcomer after another runs the lane in one room. */
export class Racers {
  announced = [];
  #count = 0;

  constructor(wsUrl, room) {
    this.room = room;
    const visit = async (client, name) => {
      // A run that the machine's load has thrown off the lane never ends.
      const patience = setTimeout(() => client.socket.terminate(), 10_000);
      if (/ranked \d/.test(await runAlongLane(client))) this.announced.push(name);
      clearTimeout(patience);
    };
    const nextName = () => `${room}${++this.#count}`;
    this.visitors = [new Visitor(`${wsUrl}?room=${room}&map=lane`, nextName, visit)];
  }
}
