// The page's address. Its fragment names the room, and whatever else a link opens.

/** What a chat program may take in after a link. */
const PUNCTUATION = /[\s.,;:!?)]+$/;

const LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

export const MAIN_ROOM = "main";
/** These count only if joining a room creates it. */
export const ROOM_OPTIONS = ["map", "unlisted"];

/** The address's fragment. */
export const linked = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} key */
export const linkedWord = (key) => linked().get(key)?.replace(PUNCTUATION, "") ?? "";

/** The server decides whether it is a room's name. */
export const linkedRoom = () => linkedWord("room").toLowerCase() || MAIN_ROOM;

/** Whether the address holds or names a map, which is played offline. */
export const linksToMap = () =>
  linked().has("mapdata") || (linked().has("map") && !linked().has("room"));

/** Such a link is of no use in a room that would have to be created. */
export const linksToRecording = () => ["run", "record", "replay"].some((key) => linked().has(key));

/** As a fragment or a query names it. Empty for the main room. */
export const roomParameter = (room = linkedRoom()) =>
  room === MAIN_ROOM ? "" : `room=${encodeURIComponent(room)}`;

export const hasInvite = () => new URLSearchParams(location.search).has("invite");

/** Whether the address works on this computer alone. */
export const isLocal = () => LOCAL_HOSTS.includes(location.hostname);

/**
 * An address to send. It keeps this one's path and invite.
 * @param {string} fragment
 */
export function addressOf(fragment) {
  const address = new URL(location.href);
  address.searchParams.delete("offline");
  address.hash = fragment;
  return address.href;
}

/**
 * Replaces all of the fragment but the room, without a step in the browser's history.
 * @param {string} [rest]
 */
export function rewriteFragment(rest) {
  const address = new URL(location.href);
  address.hash = [roomParameter(), rest].filter(Boolean).join("&");
  history.replaceState(null, "", address);
}

/** @param {boolean} isSet whether a reload is to start offline */
export function setOfflineFlag(isSet) {
  const address = new URL(location.href);
  if (address.searchParams.has("offline") === isSet) return;
  if (isSet) address.search += address.search ? "&offline" : "offline";
  else address.searchParams.delete("offline");
  history.replaceState(null, "", address);
}
