// The Web Worker that runs the offline host. It is served as host.js, and game.js is its other end.

import { makeProgram } from "../bridge/program.js";

/** @import { Program } from "../bridge/program.js" */
/** @import { HostCalls, HostMessages } from "../bridge/types.js" */
/** @import { FromWorker, ToWorker } from "./worker_messages.js" */

/** Keeping a map writes all of it, so the larger it is, the longer until it is kept again. */
const KEPT_BYTES_PER_MS = 4000;
const LONGEST_KEEP_WAIT_MS = 500;

/** @type {Program<HostCalls, HostMessages, {}>} */
const host = makeProgram();
/** @type {(message: FromWorker) => void} */
const post = (message) => postMessage(message);

let owedSeconds = 0;
let isAdvanceDue = false;
let nextKeepMs = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let keepTimer;

// It runs after the messages that are waiting, so a host that falls behind builds up no backlog.
function advance() {
  host.call("advance", owedSeconds);
  owedSeconds = 0;
  isAdvanceDue = false;
  keepMapsSoon();
}

function keepMapsSoon() {
  clearTimeout(keepTimer);
  const waitMs = nextKeepMs - performance.now();
  if (waitMs > 0) keepTimer = setTimeout(keepMapsSoon, waitMs);
  else host.call("keep_maps");
}

/** @param {MessageEvent<ToWorker>} event */
function onMessage({ data }) {
  switch (data.topic) {
    case "start":
      for (const [name, file] of data.maps) host.call("add_map", name, file);
      for (const file of data.records) host.call("add_record", file);
      return host.call("start", data.lastMap, Date.now());
    case "packet":
      return host.call("receive", data.bytes);
    case "advance":
      owedSeconds += data.seconds;
      if (!isAdvanceDue) setTimeout(advance);
      isAdvanceDue = true;
      return;
    case "save_recording":
      return host.call("save_recording");
    case "export_stl":
      return host.call("export_stl", data.cmap);
    case "question":
      return host.call(data.name, ...data.args);
    case "stop":
      host.call("keep_maps");
      return close();
  }
}

host.on("packet", (message) => post({ topic: "packet", ...message }));
host.on("closed", (message) => post({ topic: "closed", ...message }));
host.on("recording", (message) => post({ topic: "recording", ...message }));
host.on("stl", (message) => post({ topic: "stl", ...message }));
host.on("current_map", (message) => post({ topic: "current_map", ...message }));
host.on("unreadable_map", (message) => post({ topic: "unreadable_map", ...message }));
host.on("changed_record", (message) => post({ topic: "changed_record", ...message }));
host.on("answer", (message) => post({ topic: "answer", ...message }));
host.on("check_progress", (message) => post({ topic: "check_progress", ...message }));
host.on("changed_map", (message) => {
  post({ topic: "changed_map", ...message });
  const waitMs = Math.min(message.file.length / KEPT_BYTES_PER_MS, LONGEST_KEEP_WAIT_MS);
  nextKeepMs = performance.now() + waitMs;
});

addEventListener("message", onMessage);
host
  // @ts-ignore Emscripten writes this file during the build.
  .load("host.wasm.lzma", () => import("../host.js"))
  .then(
    () => post({ topic: "ready" }),
    (error) => post({ topic: "failed", reason: error.message }),
  );
