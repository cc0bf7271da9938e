// Names for new rooms. Two words make one easy to tell apart, and the rest keeps it from being guessed.

const ADJECTIVES =
  `amber bold brave bright brisk calm clever cosmic eager fancy fiery frosty giddy golden
  happy jolly keen lively lucky mellow merry mighty nimble noble plucky proud quick quiet rapid sunny
  swift witty`.split(/\s+/);
const ANIMALS =
  `badger beaver bison cobra crane dingo eagle falcon ferret gecko heron ibis jaguar koala
  lemur llama lynx marten moose newt otter owl panda puffin quail raven robin seal tapir tiger walrus
  yak`.split(/\s+/);
/** Without i, l, o and u, which are misread or spell words. */
const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";
const DIGIT_COUNT = 10;

/** Each list has 32 entries, so a name holds 60 random bits. */
export function randomRoomName() {
  const [adjective, animal, ...digits] = crypto.getRandomValues(new Uint8Array(2 + DIGIT_COUNT));
  /** @type {(list: ArrayLike<string>, byte: number) => string} */
  const pick = (list, byte) => list[byte % list.length];
  const tail = digits.map((byte) => pick(DIGITS, byte)).join("");
  return `${pick(ADJECTIVES, adjective)}-${pick(ANIMALS, animal)}-${tail}`;
}
