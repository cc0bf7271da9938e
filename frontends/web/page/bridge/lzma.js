// Unpacks what `xz --format=lzma` writes. The WebAssembly travels that way because it is a fifth
// smaller than under gzip, which is all that a browser accepts over plain HTTP. It is written here
// because it must arrive before any compiled code, and the game takes no npm package.

/** The settings, two sizes that are not needed, and the range coder's leading zero. */
const HEADER_BYTES = 14;
/** More than the header takes, or any one literal or match. */
const LOOKAHEAD_BYTES = 64;

// A chance is that of a zero bit, out of 2^11. Each bit moves it by a 32nd.
const CHANCE_BITS = 11;
const CERTAIN = 1 << CHANCE_BITS;
const LEARNING_SHIFT = 5;

// The state recalls the last few items. Below AFTER_MATCH, the very last was a literal.
const STATES = 12;
const AFTER_MATCH = 7;
const AFTER_LITERAL = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5];
const POSITION_BITS = 4;

const MIN_LENGTH = 2;
/** From this slot up, only the last four bits of a distance have chances of their own. */
const FIRST_FAR_SLOT = 14;
const END_MARK = -1;

/** @param {number} count */
const evenChances = (count) => new Uint16Array(count).fill(CERTAIN / 2);

/** Reads bits from a range coder. The two unsigned numbers are held as signed, which is faster. */
class Bits {
  #reader;
  #hasEnded = false;
  #input = new Uint8Array();
  #next = 0;
  #range = -1;
  #code = 0;

  /** @param {ReadableStream<Uint8Array>} file */
  constructor(file) {
    this.#reader = file.getReader();
  }

  /** Whether the next item may reach past what has arrived. */
  get isLow() {
    return this.#input.length - this.#next < LOOKAHEAD_BYTES && !this.#hasEnded;
  }

  async refill() {
    while (this.isLow) {
      const { done, value: piece = [] } = await this.#reader.read();
      const rest = this.#input.subarray(this.#next);
      this.#input = new Uint8Array(rest.length + piece.length);
      this.#input.set(rest);
      this.#input.set(piece, rest.length);
      this.#next = 0;
      this.#hasEnded = done;
    }
  }

  /** Gives the byte that holds the settings. */
  async readHeader() {
    await this.refill();
    this.#next = HEADER_BYTES;
    for (let byte = 0; byte < 4; byte++) this.#takeByte();
    return this.#input[0];
  }

  #takeByte() {
    if (this.#next >= this.#input.length) throw new Error("the packed file is cut short");
    this.#code = (this.#code << 8) | this.#input[this.#next++];
  }

  /**
   * @param {number} bound the part of the range that stands for zero
   * @param {number} rest the part that stands for one
   */
  #split(bound, rest) {
    const bit = this.#code >>> 0 < bound >>> 0 ? 0 : 1;
    this.#range = bit ? rest : bound;
    if (bit) this.#code = (this.#code - bound) | 0;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#takeByte();
    }
    return bit;
  }

  /** @type {(chances: Uint16Array, at: number) => number} */
  one(chances, at) {
    const chance = chances[at];
    const bound = Math.imul(this.#range >>> CHANCE_BITS, chance);
    const bit = this.#split(bound, (this.#range - bound) | 0);
    chances[at] += bit ? -(chance >> LEARNING_SHIFT) : (CERTAIN - chance) >> LEARNING_SHIFT;
    return bit;
  }

  /** @param {number} count of bits that are as likely to be zero as one */
  plain(count) {
    let value = 0;
    while (count-- > 0) value = (value << 1) | this.#split(this.#range >>> 1, this.#range >>> 1);
    return value;
  }

  /** @type {(chances: Uint16Array, start: number, count: number) => number} */
  highFirst(chances, start, count) {
    let path = 1;
    while (path >> count === 0) path = (path << 1) | this.one(chances, start + path);
    return path - (1 << count);
  }

  /** @type {(chances: Uint16Array, start: number, count: number) => number} */
  lowFirst(chances, start, count) {
    let value = 0;
    for (let place = 0, path = 1; place < count; place++) {
      const bit = this.one(chances, start + path);
      path = (path << 1) | bit;
      value |= bit << place;
    }
    return value;
  }
}

/** @type {(bits: Bits) => (position: number) => number} Reads lengths, less MIN_LENGTH. */
function lengthReader(bits) {
  const choice = evenChances(2);
  const [short, middling, long] = [8 << POSITION_BITS, 8 << POSITION_BITS, 256].map(evenChances);
  return (position) => {
    if (!bits.one(choice, 0)) return bits.highFirst(short, position << 3, 3);
    if (!bits.one(choice, 1)) return 8 + bits.highFirst(middling, position << 3, 3);
    return 16 + bits.highFirst(long, 0, 8);
  };
}

/** @type {(bits: Bits) => (length: number) => number} Reads distances, less one. */
function distanceReader(bits) {
  const [slots, near, farEnd] = [4 << 6, 128, 16].map(evenChances);
  return (length) => {
    const slot = bits.highFirst(slots, Math.min(length, 3) << 6, 6);
    if (slot < 4) return slot;
    const lowBits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << lowBits;
    if (slot < FIRST_FAR_SLOT) return base + bits.lowFirst(near, base - slot, lowBits);
    return base | (bits.plain(lowBits - 4) << 4) | bits.lowFirst(farEnd, 0, 4);
  };
}

/**
 * Just after a match, the byte that would have carried it on guides the bits, until one differs.
 * @param {Bits} bits
 * @param {Uint16Array} chances
 * @param {number} start
 * @param {number} guide that byte, or -1
 */
function readLiteral(bits, chances, start, guide) {
  let path = 1;
  for (let place = 7, isGuided = guide >= 0; place >= 0; place--) {
    const hint = (guide >> place) & 1;
    const bit = bits.one(chances, start + path + (isGuided ? (1 + hint) << 8 : 0));
    path = (path << 1) | bit;
    isGuided &&= bit === hint;
  }
  return path & 0xff;
}

/** @type {(distances: Int32Array, distance: number, age: number) => void} In place of that age's. */
function makeLatest(distances, distance, age) {
  for (; age > 0; age--) distances[age] = distances[age - 1];
  distances[0] = distance;
}

/**
 * Works on the file as it arrives, so that little is left to do after its last byte.
 * @param {ReadableStream<Uint8Array>} file
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function unpackLzma(file) {
  const bits = new Bits(file);
  const settings = await bits.readHeader();
  // How many bits of the byte before, and of the position, choose among chances.
  const [contextBits, literalMask, positionMask] = [
    settings % 9,
    (1 << (Math.floor(settings / 9) % 5)) - 1,
    (1 << Math.floor(settings / 45)) - 1,
  ];
  const literals = evenChances((0x300 * (literalMask + 1)) << contextBits);
  const [isMatch, isLong, isRecent] = [0, 0, 0].map(() => evenChances(STATES << POSITION_BITS));
  const isOlder = evenChances(3 * STATES);
  const [readLength, readRecentLength] = [lengthReader(bits), lengthReader(bits)];
  const readDistance = distanceReader(bits);
  const distances = new Int32Array(4); // the latest first

  let out = new Uint8Array();
  for (let size = 0, state = 0; ;) {
    if (bits.isLow) await bits.refill();
    const position = size & positionMask;
    const context = (state << POSITION_BITS) + position;
    const followsMatch = state >= AFTER_MATCH;
    let length = 1;
    let literal = -1;
    if (!bits.one(isMatch, context)) {
      const before = size > 0 ? out[size - 1] >> (8 - contextBits) : 0;
      const start = 0x300 * (((size & literalMask) << contextBits) + before);
      literal = readLiteral(
        bits,
        literals,
        start,
        followsMatch ? out[size - distances[0] - 1] : -1,
      );
      state = AFTER_LITERAL[state];
    } else if (!bits.one(isRecent, state)) {
      length = MIN_LENGTH + readLength(position);
      makeLatest(distances, readDistance(length - MIN_LENGTH), 3);
      if (distances[0] === END_MARK) return out.subarray(0, size);
      state = followsMatch ? 10 : 7;
    } else {
      let age = 0;
      while (age < 3 && bits.one(isOlder, age * STATES + state)) age++;
      makeLatest(distances, distances[age], age);
      const isOneByte = age === 0 && !bits.one(isLong, context);
      if (!isOneByte) length = MIN_LENGTH + readRecentLength(position);
      state = followsMatch ? 11 : isOneByte ? 9 : 8;
    }

    if (size + length > out.length) {
      const full = out;
      (out = new Uint8Array(2 * (size + length))).set(full);
    }
    if (literal >= 0) out[size++] = literal;
    else if (distances[0] >>> 0 >= size) throw new Error("the packed file is damaged");
    else for (; length > 0; length--, size++) out[size] = out[size - distances[0] - 1];
  }
}
