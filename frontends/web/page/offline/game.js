// The page's end of the offline host, which runs in worker.js.

import * as core from "../core.js";
import * as kept from "./kept_maps.js";
import { keepRecord, readRecords } from "./kept_records.js";
import { takeHost } from "./workers.js";

/** @import { FromWorker, ToWorker } from "./worker_messages.js" */

/** One offline game. Like a socket, it carries packets until either end closes it. */
export class OfflineGame {
  worker;
  #maps;
  #records;
  /** @type {{ onPacket(packet: Uint8Array): void, onClosed(reason: string): void } | undefined} */
  #listener;
  /** @type {((file: import("../bridge/types.js").HostMessages["recording"]) => void)[]} */
  #awaitingRecording = [];

  /** Fails if the host cannot be fetched. */
  static async prepare() {
    return new OfflineGame(await takeHost(), await kept.readMaps(), await readRecords());
  }

  /**
   * @param {Worker} worker
   * @param {Map<string, Uint8Array>} maps
   * @param {Uint8Array[]} records
   */
  constructor(worker, maps, records) {
    this.worker = worker;
    this.#maps = maps;
    this.#records = records;
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = ({ message }) => this.#listener?.onClosed(`it crashed: ${message}`);
  }

  /** @param {{ onPacket(packet: Uint8Array): void, onClosed(reason: string): void }} listener */
  open(listener) {
    this.#listener = listener;
    this.#post({
      topic: "start",
      maps: this.#maps,
      records: this.#records,
      lastMap: kept.currentMap(),
    });
    this.#maps.clear();
    this.#records = [];
  }

  /** @param {Uint8Array} packet */
  send(packet) {
    // Posting a view would copy all of the memory behind it.
    this.#post({ topic: "packet", bytes: packet.slice() });
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#post({ topic: "advance", seconds });
  }

  /** @returns {Promise<import("../bridge/types.js").HostMessages["recording"]>} */
  recording() {
    this.#post({ topic: "save_recording" });
    return new Promise((resolve) => this.#awaitingRecording.push(resolve));
  }

  /** The last edits are still kept. */
  close() {
    this.#listener = undefined;
    this.#post({ topic: "stop" });
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.worker.postMessage(message);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    switch (message.topic) {
      case "packet":
        return this.#listener?.onPacket(message.bytes);
      case "closed":
        return this.#listener?.onClosed(message.reason);
      case "recording":
        return this.#awaitingRecording.shift()?.(message);
      case "changed_map":
        return kept.keepMap(message.name, message.file);
      case "changed_record":
        return keepRecord(message.id, message.file);
      case "current_map":
        return kept.keepCurrentMap(message.name);
      case "unreadable_map":
        kept.leaveAlone(message.name);
        return core.call("show_error", message.text);
    }
  }
}
