// What passes between game.js and worker.js.

import { HostCalls, HostMessages } from "../bridge/types.js";

export type ToWorker =
  | { topic: "start"; maps: Map<string, Uint8Array>; records: Uint8Array[]; lastMap: string }
  | { topic: "packet"; bytes: Uint8Array }
  | { topic: "advance"; seconds: number }
  | { topic: "save_recording" }
  | { topic: "export_stl"; cmap: Uint8Array }
  | { topic: "question"; name: keyof HostCalls; args: Parameters<HostCalls[keyof HostCalls]> }
  | { topic: "stop" };

/** First one of `ready` and `failed`. Then the host's own messages. */
export type FromWorker =
  | { topic: "ready" }
  | { topic: "failed"; reason: string }
  | { [Topic in keyof HostMessages]: { topic: Topic } & HostMessages[Topic] }[keyof HostMessages];
