// Views of the WebAssembly's memory. Every frame asks for the same few, so they are kept.

/** Past this many, the memory that they show has probably moved. */
const MAX_VIEWS = 1024;

/** @template View */
export class MemoryViews {
  #Type;
  /** @type {Uint8Array | undefined} */
  #heap;
  /** @type {Map<number, Map<number, View>>} By start, then by length. */
  #views = new Map();
  #count = 0;

  /** @param {new (buffer: ArrayBufferLike, start: number, length: number) => View} Type */
  constructor(Type) {
    this.#Type = Type;
  }

  /**
   * @param {Uint8Array} heap all of the memory; Emscripten makes another when it grows
   * @param {number} start in bytes
   * @param {number} length in items
   * @returns {View}
   */
  of(heap, start, length) {
    if (heap !== this.#heap || this.#count >= MAX_VIEWS) {
      this.#heap = heap;
      this.#views.clear();
      this.#count = 0;
    }
    let byLength = this.#views.get(start);
    if (!byLength) this.#views.set(start, (byLength = new Map()));
    let view = byLength.get(length);
    if (!view) {
      byLength.set(length, (view = new this.#Type(heap.buffer, start, length)));
      this.#count++;
    }
    return view;
  }
}
