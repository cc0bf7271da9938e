// The soak's rooms: they open, are edited and moderated, sleep, wake and are deleted.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { buildBlock, hasBlock } from "../server/e2e/blocks.js";
import { ConsoleClient } from "../server/e2e/fixtures.js";
import { BaseClient, EDIT } from "../support/base_client.js";
import { EditorClient, request } from "../support/editor_client.js";
import { runQek, until } from "../support/server.js";

const MAPS = ["default", "duel", "spire", "sprint"];
const NAMES_FOR_EACH_OWNER = 3;
const BLOCKS_IN_A_ROOM = 64;
const FIRST_BLOCK = 47 * 4096; // at a height of 1008, above every map and the swarm's plots

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** Runs `qek admin`, and gives its answer. */
export async function admin(server, ...args) {
  const { code, stdout, stderr } = await runQek(["admin", "--maps", server.maps, ...args]);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Someone with a few rooms, who visits one at a time with a guest. */
export class RoomOwner {
  #blocks = new Map(); // how many each room that exists has been given

  constructor(server, number, totals) {
    Object.assign(this, { server, totals });
    this.owner = { name: `owner${number}`, token: `token-of-owner-${number}` };
    this.guest = { name: `guest${number}`, token: `token-of-guest-${number}` };
    this.rooms = Array.from({ length: NAMES_FOR_EACH_OWNER }, (_, i) => `soak-${number}-${i}`);
  }

  /** `play` is given the room's address, and keeps a swarm there for a while. */
  async visit(play) {
    const room = anyOf(this.rooms);
    const url = `${this.server.wsUrl}?room=${room}&map=${anyOf(MAPS)}`;
    const owner = await ConsoleClient.connect(url, this.owner);
    assert.equal(owner.closure, null);
    await this.#build(room, url, owner);
    await Promise.all([play(url), this.#moderate(room, url, owner)]);
    if (Math.random() < 0.3) await admin(this.server, "--room", room, "publish", `from-${room}`);

    const fate = anyOf(["kept", "kept", "deleted from inside", "deleted from the shell"]);
    if (fate === "deleted from inside") owner.run(`deleteroom ${room}`, /./).catch(() => {});
    else owner.socket.close(1000);
    await until(() => owner.closure);
    if (fate === "deleted from the shell") await admin(this.server, "deleteroom", room);
    if (fate !== "kept") this.#blocks.delete(room);
    this.totals.room_visits++;
  }

  /** Finds every block of the earlier visits, and adds one. */
  async #build(room, url, owner) {
    const builder = await BaseClient.join(url);
    const count = this.#blocks.get(room) ?? 0;
    for (let n = 0; n < BLOCKS_IN_A_ROOM; n++) {
      assert.equal(hasBlock(builder.map, FIRST_BLOCK + n), n < count, `block ${n} of ${room}`);
    }
    if (count < BLOCKS_IN_A_ROOM) {
      await owner.run(`grant ${builder.id}`, /may edit/);
      builder.send(buildBlock(FIRST_BLOCK + count));
      await builder.until(() => hasBlock(builder.map, FIRST_BLOCK + count));
      this.#blocks.set(room, count + 1);
    }
    await builder.leave();
  }

  async #moderate(room, url, owner) {
    const { name } = this.guest;
    const act = async (line, answer) => {
      await sleep(250); // within the limit on such commands
      await owner.run(line, answer);
      this.totals.moderations++;
    };
    const guest = await ConsoleClient.connect(url, this.guest);
    await act(`mute ${name} 1h shouting`, /muted/);
    await guest.run("say hello", /you are muted/);
    await act(`unmute ${name}`, /unmuted/);
    await act(`banid ${name} 1h griefing`, /banned/);
    await until(() => guest.closure);
    assert.match((await ConsoleClient.connect(url, this.guest)).closure.reason, /griefing/);
    await act(`unban ${name}`, /unbanned/);
    await admin(this.server, "builder", name);
    await admin(this.server, "demote", name);
    await act(`room ${anyOf(["listed", "unlisted"])}`, /listed/);
    await act("blame 0 256 0", /./);
    await this.#rollBackGuest(room, url, act);
    assert.match(await admin(this.server, "audit", name), /griefing/);
  }

  async #rollBackGuest(room, url, act) {
    const { name, token } = this.guest;
    const vandal = await EditorClient.join(url, token, name);
    await act(`grant ${name}`, /may edit/);
    assert.equal(await vandal.edit(request.region(EDIT.build, [0, 992, 64], [8, 1000, 72])), "");
    vandal.socket.close(1000);
    assert.match(await admin(this.server, "--room", room, "rollback", name), /took out 1 edit/);
  }
}
