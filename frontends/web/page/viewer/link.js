// A link to a moment, in the address's fragment: #replay=NAME&tick=N, then &player=ID or
// &camera=X,Y,Z,YAW,PITCH. In a room, room=NAME comes first.

import { linked, rewriteFragment } from "../address.js";
import { viewer } from "../core.js";
import { notify } from "../widgets/notices.js";
import { shown } from "./model.js";

const CAMERA_NUMBERS = 5;

/** The recording that the address names, if any. */
export function linkedName() {
  return linked().get("replay") ?? "";
}

/** Goes to the address's moment, in the open recording. What makes no sense is left out. */
export function followLink() {
  const numbers = (/** @type {string} */ key) => {
    const values = linked().get(key)?.split(",").map(Number) ?? [];
    return values.every(Number.isFinite) ? values : [];
  };
  const [tick, player, camera] = ["tick", "player", "camera"].map(numbers);
  viewer.call("play", false);
  if (tick.length === 1) viewer.call("seek", tick[0]);
  if (player.length === 1) viewer.call("follow", player[0]);
  const [x, y, z, yaw, pitch] = camera;
  if (camera.length === CAMERA_NUMBERS) viewer.call("place_camera", x, y, z, yaw, pitch);
}

export async function copyLink() {
  const { tick, mode, followed, camera } = shown.moment;
  const view = mode === "eyes" ? `player=${followed}` : `camera=${camera}`;
  rewriteFragment(`replay=${encodeURIComponent(shown.name)}&tick=${tick}&${view}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link to this moment is copied.");
  } catch {
    // Plain http on a LAN has no clipboard.
    notify("The link to this moment is in the address bar.");
  }
}

export function clearLink() {
  if (location.hash) rewriteFragment();
}
