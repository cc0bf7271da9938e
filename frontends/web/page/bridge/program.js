// One of the page's C++ programs, as a script sees it. The other half is frontends/web/bridge, and
// types.d.ts lists what each program takes and gives.

import { unpackLzma } from "./lzma.js";
import { MemoryViews } from "./memory_views.js";

/** @typedef {number | boolean | string | Uint8Array} Argument */

/**
 * @template {Record<keyof Calls, (...args: any[]) => unknown>} Calls
 * @template Messages, Views
 * @typedef {object} Program
 * @property {(file: string, importLoader: () => Promise<{ default: Function }>) => Promise<void>} load
 *   Fetches the packed WebAssembly, and starts it with the script that Emscripten wrote for it.
 *   Nothing may be called before it is done.
 * @property {<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) => ReturnType<Calls[Name]>} call
 *   Calls C++, then the listeners of whatever it emitted. So C++ is never re-entered, and a listener
 *   is free to call it.
 * @property {<Topic extends keyof Messages>(topic: Topic, listener: (message: Messages[Topic]) => void) => void} on
 *   Listens for what C++ emits.
 * @property {<Topic extends keyof Views>(topic: Topic, listener: (view: Views[Topic]) => void) => void} borrow
 *   Sets the one listener for what C++ lends. It must neither keep the view nor call C++.
 */

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };

/** @param {string} file */
async function compile(file) {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok || !response.body)
    throw new Error(`${file}: ${response?.status ?? "no answer"}`);
  return WebAssembly.compile(await unpackLzma(response.body));
}

/** @returns {Program<any, any, any>} */
export function makeProgram() {
  /** @type {Map<unknown, ((message: any) => void)[]>} */
  const listeners = new Map();
  /** @type {Map<unknown, (view: any) => void>} By topic, and by the address of its name. */
  const borrowers = new Map();
  /** @type {Map<string, number>} */
  const callIndices = new Map();
  /** @type {[topic: string, message: Record<string, unknown>][]} */
  const inbox = [];
  /** @type {(Uint8Array | undefined)[]} By the argument's position. */
  const passed = [undefined, undefined, undefined, undefined, undefined];
  const byteViews = new MemoryViews(Uint8Array);
  const numberViews = new MemoryViews(Int32Array);
  /** @type {{ _find_call(): number, _run_call(...numbers: number[]): number }} */
  let compiled;
  let delivering = false;

  /** @type {Program<any, any, any>["load"]} */
  async function load(file, importLoader) {
    // The loader comes second, because a browser never tries a failed import again.
    const binary = await compile(file);
    const { default: createModule } = await importLoader();
    compiled = await new Promise((resolve, reject) => {
      // Emscripten cannot be told of a failure, and would wait for ever.
      /** @type {(imports: any, done: (instance: WebAssembly.Instance) => void) => void} */
      const instantiateWasm = (imports, done) =>
        void WebAssembly.instantiate(binary, imports).then(done).catch(reject);
      createModule({ instantiateWasm, passed, emit, attach, lend }).then(resolve, reject);
    });
  }

  /**
   * The arguments are spelt out, since a list of them would be garbage in every frame.
   * @type {(name: any, ...args: any[]) => any}
   */
  function call(name, a = 0, b = 0, c = 0, d = 0, e = 0) {
    const index = callIndices.get(name) ?? findCall(name);
    const { _run_call: run } = compiled;
    const result = run(index, pass(a, 0), pass(b, 1), pass(c, 2), pass(d, 3), pass(e, 4));
    passed.fill(undefined);
    if (inbox.length > 0) deliver();
    return result !== 0;
  }

  /** @param {string} name */
  function findCall(name) {
    pass(name, 0);
    const index = compiled._find_call();
    if (index < 0) throw new Error(`there is no call ${name}`);
    callIndices.set(name, index);
    return index;
  }

  /** @type {(argument: Argument, position: number) => number} */
  function pass(argument, position) {
    if (typeof argument === "number") return argument;
    if (typeof argument === "boolean") return argument ? 1 : 0;
    passed[position] = typeof argument === "string" ? utf8.encoder.encode(argument) : argument;
    return 0;
  }

  /** @type {(topic: string, json: string) => void} */
  function emit(topic, json) {
    inbox.push([topic, JSON.parse(json)]);
  }

  /** @type {(field: string, bytes: Uint8Array) => void} */
  function attach(field, bytes) {
    inbox[inbox.length - 1][1][field] = bytes;
  }

  /** @type {(heap: Uint8Array, topic: number, start: number, count: number, itemBytes: number) => void} */
  function lend(heap, topic, start, count, itemBytes) {
    let listener = borrowers.get(topic);
    if (!listener) {
      const name = utf8.decoder.decode(heap.slice(topic, heap.indexOf(0, topic)));
      listener = borrowers.get(name);
      if (!listener) throw new Error(`nothing borrows ${name}`);
      borrowers.set(topic, listener);
    }
    listener((itemBytes === 1 ? byteViews : numberViews).of(heap, start, count));
  }

  function deliver() {
    if (delivering) return;
    delivering = true;
    try {
      for (let next = inbox.shift(); next; next = inbox.shift()) {
        for (const listener of listeners.get(next[0]) ?? []) listener(next[1]);
      }
    } finally {
      delivering = false;
    }
  }

  return {
    load,
    call,
    on: (topic, listener) => listeners.set(topic, [...(listeners.get(topic) ?? []), listener]),
    borrow: (topic, listener) => borrowers.set(topic, listener),
  };
}
