// The keys that another player holds, live or in a recording.

import * as device from "../input/device.js";
import { keyFor } from "../input/keys.js";
import { element } from "../widgets/dom.js";

const ACTIONS = ["forward", "left", "back", "right", "crouch", "jump", "fire"];
/** For the first four, which a stick has no keys for. */
const STICK_ARROWS = "↑←↓→";
/** @type {Record<string, string>} An editor flies with the same buttons. */
const FLYING_ACTIONS = { jump: "fly_up", crouch: "fly_down" };

/** @param {string} id */
export function makeHeldKeys(id) {
  const keys = element("div", { id, className: "held-keys" });
  return {
    element: keys,
    relabel() {
      keys.replaceChildren();
      for (const [index, action] of ACTIONS.entries()) {
        const arrow = device.current() !== "keyboard" && STICK_ARROWS[index];
        const key = arrow ? element("kbd", {}, arrow) : keyFor(action);
        keys.appendChild(key).style.gridArea = action;
      }
    },
    /** @param {string[]} held */
    show(held) {
      for (const [index, action] of ACTIONS.entries()) {
        const isHeld = held.includes(action) || held.includes(FLYING_ACTIONS[action]);
        keys.children[index].classList.toggle("held", isHeld);
      }
    },
  };
}
