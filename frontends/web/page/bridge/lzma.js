// Unpacks what `xz --format=lzma` writes. The WebAssembly travels that way because it is a fifth
// smaller than under gzip, which is all that a browser accepts over plain HTTP. It is written here
// because it must arrive before any compiled code, and the game takes no npm package.

const HEADER_BYTES = 13;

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
  #input;
  #next = HEADER_BYTES + 1;
  #range = -1;
  #code = 0;

  /** @param {Uint8Array} input */
  constructor(input) {
    this.#input = input;
    for (let byte = 0; byte < 4; byte++) this.#takeByte();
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

/**
 * @param {Uint8Array} file
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function unpackLzma(file) {
  // How many bits of the byte before, and of the position, choose among chances.
  const [contextBits, literalMask, positionMask] = [
    file[0] % 9,
    (1 << (Math.floor(file[0] / 9) % 5)) - 1,
    (1 << Math.floor(file[0] / 45)) - 1,
  ];
  const bits = new Bits(file);
  const literals = evenChances((0x300 * (literalMask + 1)) << contextBits);
  const [isMatch, isLong, isRecent] = [0, 0, 0].map(() => evenChances(STATES << POSITION_BITS));
  const isOlder = evenChances(3 * STATES);
  const [readLength, readRecentLength] = [lengthReader(bits), lengthReader(bits)];
  const readDistance = distanceReader(bits);
  const distances = new Int32Array(4); // the latest first

  let out = new Uint8Array(4 * file.length);
  for (let size = 0, state = 0; ;) {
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
      distances.copyWithin(1, 0)[0] = readDistance(length - MIN_LENGTH);
      if (distances[0] === END_MARK) return out.subarray(0, size);
      state = followsMatch ? 10 : 7;
    } else {
      let age = 0;
      while (age < 3 && bits.one(isOlder, age * STATES + state)) age++;
      const distance = distances[age];
      distances.copyWithin(1, 0, age)[0] = distance;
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
