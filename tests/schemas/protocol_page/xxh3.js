// XXH3's 64-bit hash, for the two lengths that a world needs. A real client would use a library.

const SECRET = Buffer.from(
  "b8fe6c3923a44bbe7c01812cf721ad1cded46de9839097db7240a4a4b7b3671f" +
    "cb79e64eccc0e578825ad07dccff7221b8084674f743248ee03590e6813a264c",
  "hex",
);

const wrap = (/** @type {bigint} */ number) => BigInt.asUintN(64, number);
const rotate = (/** @type {bigint} */ number, /** @type {bigint} */ by) =>
  wrap(number << by) | (number >> (64n - by));
const secret = (/** @type {number} */ at) => SECRET.readBigUInt64LE(at);

/** @param {Buffer} bytes @param {bigint} seed */
export function xxh3Of8(bytes, seed) {
  const low = Buffer.alloc(4);
  low.writeUInt32LE(Number(seed & 0xffffffffn));
  const key = wrap((secret(8) ^ secret(16)) - (seed ^ (BigInt(low.readUInt32BE()) << 32n)));
  let hash = rotate(bytes.readBigUInt64LE(), 32n) ^ key;
  hash = wrap((hash ^ rotate(hash, 49n) ^ rotate(hash, 24n)) * 0x9fb21c651e98df25n);
  hash = wrap((hash ^ ((hash >> 35n) + 8n)) * 0x9fb21c651e98df25n);
  return hash ^ (hash >> 28n);
}

/** With a seed of 0. @param {Buffer} bytes */
export function xxh3Of64(bytes) {
  let hash = 64n * 0x9e3779b185ebca87n;
  for (const [round, at] of [0, 48, 16, 32].entries()) {
    const keyed = (/** @type {number} */ offset) =>
      bytes.readBigUInt64LE(at + offset) ^ secret(16 * round + offset);
    const product = keyed(0) * keyed(8);
    hash = wrap(hash + (wrap(product) ^ (product >> 64n)));
  }
  hash = wrap((hash ^ (hash >> 37n)) * 0x165667919e3779f9n);
  return hash ^ (hash >> 32n);
}
