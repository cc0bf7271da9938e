// The C++ client, as the page's scripts see it. The other half is bridge.hpp.

// @ts-ignore Emscripten writes this file during the build.
import createModule from "./qek.js";

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };

/** @type {((bytes: Uint8Array) => unknown)[]} In the order of Encoding in bridge.cpp. */
const DECODERS = [
  (bytes) => JSON.parse(utf8.decoder.decode(bytes)),
  (bytes) => utf8.decoder.decode(bytes),
  (bytes) => bytes,
  (bytes) => new Float32Array(bytes.buffer),
];

/** @type {Map<string, ((value: any) => void)[]>} */
const listeners = new Map();
/** @type {[topic: string, value: unknown][]} */
const inbox = [];
/** @type {Uint8Array[]} */
const passed = [];
/** @type {any} */
let compiled;
let delivering = false;

/** Fetches and starts the WebAssembly. Nothing may be called before it is done. */
export async function load() {
  compiled = await createModule({
    passed,
    /** @type {(topic: string, encoding: number, bytes: Uint8Array) => void} */
    deliver: (topic, encoding, bytes) => {
      inbox.push([topic, DECODERS[encoding](bytes)]);
    },
  });
}

/**
 * Calls a QEK_EXPORT function, then the listeners of whatever it emitted. So C++ is never
 * re-entered, and a listener is free to call it.
 * @param {string} name
 * @param {...(number | boolean | string | Uint8Array)} args
 * @returns {number}
 */
export function call(name, ...args) {
  const result = compiled[`_${name}`](...args.map(toNumber));
  passed.length = 0;
  deliver();
  return result;
}

/**
 * @param {string} topic
 * @param {(value: any) => void} listener
 */
export function on(topic, listener) {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

/** @param {number | boolean | string | Uint8Array} argument */
function toNumber(argument) {
  if (typeof argument === "number" || typeof argument === "boolean") return Number(argument);
  return passed.push(typeof argument === "string" ? utf8.encoder.encode(argument) : argument) - 1;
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
