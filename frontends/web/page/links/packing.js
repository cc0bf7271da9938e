// Bytes as the text of a link: deflated, with zlib's checksum, and then in base64url.

/** Browsers take far more, but chat and mail programs do not. docs/links.md gives both limits. */
const MAX_LINK_CHARACTERS = 60_000;
const MAX_CONTENT_MEBIBYTES = 2;
/** Chat programs drop a "-" or "_" from the end of an address, and may take in the full stop after it. */
const END = "z";
const DAMAGED = "it is cut short or damaged. Ask for the whole link again";

/**
 * Gives nothing if the bytes are too many for a link.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function pack(bytes) {
  if (bytes.length > MAX_CONTENT_MEBIBYTES << 20) return undefined;
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const deflated = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(deflated, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") + END;
  return text.length <= MAX_LINK_CHARACTERS ? text : undefined;
}

/**
 * Fails with the reason. Any text is safe to pass.
 * @param {string} text
 */
export async function unpack(text) {
  const digits = /^[\w-]*/.exec(text)?.[0] ?? "";
  if (digits.length > MAX_LINK_CHARACTERS) {
    throw new Error(`it is longer than ${MAX_LINK_CHARACTERS.toLocaleString("en")} characters`);
  }
  const bytes = await inflate(digits.slice(0, -END.length)).catch(() => undefined);
  if (!bytes) throw new Error(DAMAGED);
  if (bytes.length > MAX_CONTENT_MEBIBYTES << 20) {
    throw new Error(`it holds more than ${MAX_CONTENT_MEBIBYTES} MiB`);
  }
  return bytes;
}

/**
 * It stops once it is past the limit.
 * @param {string} digits
 */
async function inflate(digits) {
  const binary = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = deflated.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0; size <= MAX_CONTENT_MEBIBYTES << 20;) {
    const { value } = await reader.read();
    if (!value) break;
    pieces.push(value);
    size += value.length;
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
