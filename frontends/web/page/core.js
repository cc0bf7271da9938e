// The C++ client, as the page's scripts see it. The other half is bridge.hpp.

import { unpackLzma } from "./wasm/lzma.js";
import { MemoryViews } from "./wasm/memory_views.js";
// @ts-ignore Emscripten writes this file during the build.
import createModule from "./qek.js";

/** @typedef {number | boolean | string | Uint8Array} Argument */

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };

/** @type {((bytes: Uint8Array) => unknown)[]} In the order of Encoding in bridge.cpp. */
const DECODERS = [
  (bytes) => JSON.parse(utf8.decoder.decode(bytes)),
  (bytes) => utf8.decoder.decode(bytes),
  (bytes) => bytes,
];

/** A frame's vertices are uploaded in whole steps of this size, so that a few views serve. */
const UPLOAD_STEP_BYTES = 16 << 10;

/** @type {Map<string, ((value: any) => void)[]>} */
const listeners = new Map();
/** @type {Map<string | number, (view: any) => void>} By topic, and by the address of its name. */
const borrowers = new Map();
/** @type {Map<string, string>} */
const exportNames = new Map();
/** @type {[topic: string, value: unknown][]} */
const inbox = [];
/** @type {(Uint8Array | undefined)[]} By the argument's position. */
const passed = [undefined, undefined, undefined, undefined, undefined];
const byteViews = new MemoryViews(Uint8Array);
const numberViews = new MemoryViews(Int32Array);
/** @type {any} */
let compiled;
let delivering = false;

/** Fetches and starts the WebAssembly. Nothing may be called before it is done. */
export async function load() {
  const response = await fetch("qek.wasm.lzma");
  if (!response.ok) throw new Error(`qek.wasm.lzma: ${response.status}`);
  const binary = await WebAssembly.compile(
    unpackLzma(new Uint8Array(await response.arrayBuffer())),
  );
  compiled = await new Promise((resolve, reject) => {
    // Emscripten cannot be told of a failure, and would wait for ever.
    /** @type {(imports: any, done: (instance: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, done) =>
      void WebAssembly.instantiate(binary, imports).then(done).catch(reject);
    createModule({ instantiateWasm, passed, emit, lend, viewAtLeast }).then(resolve, reject);
  });
}

/**
 * Calls a QEK_EXPORT function, then the listeners of whatever it emitted. So C++ is never
 * re-entered, and a listener is free to call it. The arguments are spelt out, since a list of them
 * would be garbage in every frame.
 * @param {string} name
 * @param {Argument} [a]
 * @param {Argument} [b]
 * @param {Argument} [c]
 * @param {Argument} [d]
 * @param {Argument} [e]
 * @returns {number}
 */
export function call(name, a = 0, b = 0, c = 0, d = 0, e = 0) {
  if (!exportNames.has(name)) exportNames.set(name, `_${name}`);
  const exported = compiled[/** @type {string} */ (exportNames.get(name))];
  const result = exported(pass(a, 0), pass(b, 1), pass(c, 2), pass(d, 3), pass(e, 4));
  passed.fill(undefined);
  if (inbox.length > 0) deliver();
  return result;
}

/**
 * Listens for what C++ emits.
 * @param {string} topic
 * @param {(value: any) => void} listener
 */
export function on(topic, listener) {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

/**
 * Sets the one listener for what C++ lends. It must neither keep the view nor call C++.
 * @param {string} topic
 * @param {(view: any) => void} listener
 */
export function borrow(topic, listener) {
  borrowers.set(topic, listener);
}

/**
 * @param {Argument} argument
 * @param {number} position
 */
function pass(argument, position) {
  if (typeof argument === "number" || typeof argument === "boolean") return argument;
  passed[position] = typeof argument === "string" ? utf8.encoder.encode(argument) : argument;
  return position;
}

/** @type {(topic: string, encoding: number, bytes: Uint8Array) => void} */
function emit(topic, encoding, bytes) {
  inbox.push([topic, DECODERS[encoding](bytes)]);
}

/** @type {(heap: Uint8Array, topic: number, asNumbers: number, start: number, count: number) => void} */
function lend(heap, topic, asNumbers, start, count) {
  let listener = borrowers.get(topic);
  if (!listener) {
    const name = utf8.decoder.decode(heap.slice(topic, heap.indexOf(0, topic)));
    listener = borrowers.get(name);
    if (!listener) throw new Error(`nothing borrows ${name}`);
    borrowers.set(topic, listener);
  }
  listener((asNumbers ? numberViews : byteViews).of(heap, start, count));
}

/** @type {(heap: Uint8Array, start: number, size: number) => Uint8Array} */
function viewAtLeast(heap, start, size) {
  const stepped = (size + UPLOAD_STEP_BYTES - 1) & -UPLOAD_STEP_BYTES;
  return byteViews.of(heap, start, Math.min(stepped, heap.length - start));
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
